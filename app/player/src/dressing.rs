//! A game window's title and icon, and whether it fills the screen.

use std::sync::Arc;

use beatwright_project::{Media, PlayerSetting, Project, SaveData};
use eframe::egui::{Context, IconData, Key, ViewportBuilder, ViewportCommand};
use image::RgbaImage;

/// Window systems show nothing larger, and some refuse it.
const LARGEST_ICON: u32 = 256;

/// Beatwright's icon.
pub fn icon() -> IconData {
    eframe::icon_data::from_png_bytes(include_bytes!("../../../assets/icon/beatwright.png")).unwrap_or_default()
}

/// What the window was last told.
pub(crate) struct Dressing {
    title: String,
    icon: Option<Arc<RgbaImage>>,
    fullscreen: bool,
}

fn title(project: &Project) -> String {
    Some(project.manifest().title.clone()).filter(|title| !title.is_empty()).unwrap_or("Beatwright".into())
}

fn wants_fullscreen(saves: &SaveData) -> bool {
    saves.setting(PlayerSetting::Fullscreen) > 0.0
}

impl Dressing {
    pub fn new(project: &Project, saves: &SaveData) -> Self {
        Self { title: title(project), icon: None, fullscreen: wants_fullscreen(saves) }
    }

    pub fn viewport(&self) -> ViewportBuilder {
        // A task bar groups and labels windows by their application's id.
        let named = ViewportBuilder::default().with_title(&self.title).with_app_id(&self.title);
        named.with_icon(icon()).with_fullscreen(self.fullscreen)
    }

    /// Has the window follow the project and the player's setting, which F11 switches.
    pub fn follow(&mut self, context: &Context, project: &mut Project, saves: &mut SaveData) {
        let is_f11 =
            |event: &_| matches!(event, eframe::egui::Event::Key { key: Key::F11, pressed: true, repeat: false, .. });
        if context.input(|input| input.events.iter().any(is_f11)) {
            saves.set_setting(PlayerSetting::Fullscreen, f64::from(!self.fullscreen));
        }
        if std::mem::replace(&mut self.fullscreen, wants_fullscreen(saves)) != self.fullscreen {
            context.send_viewport_cmd(ViewportCommand::Fullscreen(self.fullscreen));
        }
        if std::mem::replace(&mut self.title, title(project)) != self.title {
            context.send_viewport_cmd(ViewportCommand::Title(self.title.clone()));
        }
        if let Media::Ready(image) = project.image(&project.manifest().icon)
            && self.icon.replace(Arc::clone(&image)).is_none_or(|before| !Arc::ptr_eq(&before, &image))
        {
            let small =
                image::DynamicImage::from(RgbaImage::clone(&image)).thumbnail(LARGEST_ICON, LARGEST_ICON).into_rgba8();
            let icon = IconData { width: small.width(), height: small.height(), rgba: small.into_raw() };
            context.send_viewport_cmd(ViewportCommand::Icon(Some(Arc::new(icon))));
        }
    }
}
