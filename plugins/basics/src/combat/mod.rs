//! The pieces that hurt and are hurt. They know each other only by outputs and actions, so any plugin can take part.

mod hazard;
mod health;
mod hearts;
mod shooter;
mod shots;
mod targets;
mod weapon;

use beatwright_plugin::PluginBuilder;

pub fn add(plugin: PluginBuilder) -> PluginBuilder {
    plugin
        .input_action("Fire", &["J", "Z", "Pad A", "Pad RT"])
        .input_action("Dash", &["K", "X", "Pad B", "Pad LT"])
        .component::<hazard::Hazard>()
        .component::<health::Health>()
        .component::<hearts::Hearts>()
        .component::<shooter::Shooter>()
        .component::<weapon::Weapon>()
        .template("Logic/Create Health", include_str!("../../templates/health.scene"))
        .template_with_files(
            "Genres/Shooter/Create Shooter",
            include_str!("../../templates/shooter.scene"),
            &[("Images/Ship.svg", include_str!("../../../../projects/rhythm-shooter/Images/Ship.svg"))],
        )
        .template("Genres/Shooter/Create Weapon", include_str!("../../templates/weapon.scene"))
        .template_with_files(
            "Genres/Shooter/Create Enemy Wave",
            include_str!("../../templates/enemy_wave.scene"),
            &[("Images/Drone.svg", include_str!("../../../../projects/rhythm-shooter/Images/Drone.svg"))],
        )
        .template("Genres/Shooter/Create Hazard", include_str!("../../templates/hazard.scene"))
}
