//! Giving the few clusters that matter most a sound each.

use beatwright_plugin::{Canvas, Color, Component, Context, Severity, Vec2, same_name, vec2};
use serde::{Deserialize, Serialize};

use super::sources::kinds;
use crate::sound::{Loaded, Parameter, Placing, Sighting, Take, letters_of};

/// A cluster that is sounding counts for so much more, in its rank and against each threshold, so that none flutters.
const LOYALTY: f32 = 1.3;
/// A cluster dies away as its middle leaves the view, until its edge is this far outside.
const VIEW_MARGIN: f32 = 1.0;
/// A cluster takes over a fading sound that is this near its edge, as when one circle has given way to another.
const HANDOVER: f32 = 1.5;

/// A circle of either sort.
pub struct Cluster<const N: usize> {
    pub id: u64,
    pub center: Vec2,
    pub radius: f32,
    pub count: u32,
    /// How far it is above its lowest threshold: from 1 on, it passes them all.
    pub margin: f32,
    pub values: [f32; N],
}

impl<const N: usize> Cluster<N> {
    /// 1 in view, and 0 where it is no longer heard.
    fn presence(&self, sighting: impl Fn(Vec2) -> Sighting) -> f32 {
        (1.0 - sighting(self.center).beyond / (self.radius + VIEW_MARGIN)).max(0.0)
    }
}

#[derive(Clone, Serialize, Deserialize)]
struct Singer {
    cluster: u64,
    place: Vec2,
    presence: f32,
    take: Take,
}

/// The settings and the sounds that both sorts of cluster have.
#[derive(Component)]
pub struct Chorus {
    /// What it listens to: the Kind of a Liquid or of Cluster Members, or the Cluster Kind output of any entity.
    #[setting(default = "Water", kind = Offered)]
    pub kind: String,
    /// What each cluster plays.
    #[setting(kind = File, extension = "sound")]
    event: String,
    /// How loud each is, on top of the player's effects volume.
    #[setting(default = 1.0, min = 0, max = 2)]
    volume: f32,
    /// Only so many of the largest clusters in view sound. The others fade out.
    #[setting(default = 5, min = 1, max = 16)]
    most_sounds: u32,
    /// Draws its clusters, also for players. Game > Show guides draws them only in the editor.
    #[setting]
    show_clusters: bool,

    /// How many clusters there are.
    #[output]
    clusters: u32,
    /// How many of them are sounding, without those that are fading out.
    #[output]
    sounding: u32,
    /// How many sounds it has started.
    #[output]
    sounds_started: u32,

    #[state]
    singers: Vec<Singer>,
    #[cache]
    loaded: Option<Loaded>,
}

impl Chorus {
    /// `fed` names the parameters that a cluster has values for.
    pub fn prepare(&mut self, fed: &[&str], game: &Context<'_>) {
        self.loaded = Loaded::of(&self.event, game);
        let mut parameters = self.loaded.iter().flat_map(|loaded| &loaded.event.parameters);
        if let Some(Parameter { name, .. }) = parameters.find(|parameter| position_of(parameter, fed).is_none()) {
            let text = format!("its clusters give {}, so the parameter {name} never changes", fed.join(", "));
            game.report(Severity::WARNING, "event", &text);
        }
        let kinds = kinds(game);
        game.offer("kind", &kinds);
        if !kinds.iter().any(|kind| same_name(kind, &self.kind)) {
            game.report(Severity::NOTE, "kind", "Nothing in the scene is of this kind yet");
        }
    }

    fn singer_of(&self, cluster: u64) -> Option<&Singer> {
        self.singers.iter().find(|singer| singer.cluster == cluster)
    }

    fn is_sounding(&self, cluster: u64) -> bool {
        self.singer_of(cluster).is_some_and(|singer| !singer.take.is_released)
    }

    fn chosen<'a, const N: usize>(&self, clusters: &'a [Cluster<N>], game: &Context<'_>) -> Vec<&'a Cluster<N>> {
        let sighting = Sighting::of_points(game);
        let ranked = |cluster: &'a Cluster<N>| {
            let favour = if self.is_sounding(cluster.id) { LOYALTY } else { 1.0 };
            let rank = cluster.count as f32 * cluster.presence(&sighting) * favour;
            (cluster.margin * favour >= 1.0 && rank > 0.0).then_some((rank, cluster))
        };
        let mut ranks = Vec::from_iter(clusters.iter().filter_map(ranked));
        ranks.sort_by(|(one, _), (other, _)| other.total_cmp(one));
        ranks.into_iter().take(self.most_sounds as usize).map(|(_, cluster)| cluster).collect()
    }

    /// Hands a cluster a fading sound if one is near or there are too many, and else starts one.
    fn recruit<const N: usize>(&mut self, cluster: &Cluster<N>, loops: bool) {
        let is_crowded = self.singers.len() >= 2 * self.most_sounds as usize;
        let distance = |singer: &Singer| glam::Vec2::from(singer.place).distance(cluster.center.into());
        let fading = self.singers.iter_mut().filter(|singer| singer.take.is_released);
        let nearest = fading.min_by(|one, other| distance(one).total_cmp(&distance(other)));
        match nearest.filter(|singer| is_crowded || loops && distance(singer) <= cluster.radius + HANDOVER) {
            Some(singer) => (singer.cluster, singer.take.is_released) = (cluster.id, false),
            None => {
                let take = Take::numbered(self.sounds_started);
                self.singers.push(Singer { cluster: cluster.id, place: cluster.center, presence: 0.0, take });
                self.sounds_started += 1;
            }
        }
    }

    /// One step. `clusters` are the oldest first.
    pub fn sing<const N: usize>(&mut self, clusters: &[Cluster<N>], fed: &[&str; N], game: &Context<'_>) {
        let chosen = self.chosen(clusters, game);
        (self.clusters, self.sounding) = (clusters.len() as u32, chosen.len() as u32);
        for singer in &mut self.singers {
            singer.take.is_released = chosen.iter().all(|cluster| cluster.id != singer.cluster);
        }
        let loops = self.loaded.as_ref().is_none_or(|loaded| loaded.event.loops());
        for cluster in chosen {
            if self.singer_of(cluster.id).is_none() {
                self.recruit(cluster, loops);
            }
        }
        let sighting = Sighting::of_points(game);
        self.singers.retain_mut(|Singer { cluster, place, presence, take }| {
            let Some(loaded) = &self.loaded else {
                take.cut(game);
                return !take.is_released;
            };
            let cluster =
                clusters.binary_search_by_key(cluster, |cluster| cluster.id).ok().map(|index| &clusters[index]);
            *place = cluster.map_or(*place, |cluster| cluster.center);
            *presence = cluster.map_or(*presence, |cluster| cluster.presence(&sighting));
            let wanted = |parameter: &Parameter| Some(cluster?.values[position_of(parameter, fed)?]);
            let placing = Placing { volume: self.volume * *presence * *presence, pan: sighting(*place).pan };
            // An event without a loop plays once for each cluster, so its take stays while the cluster does.
            take.step(loaded, wanted, placing, game) || !take.is_released
        });
    }

    /// Draws each cluster, if that is wanted. One that sounds is bright, and has what `caption` says of it: above it if
    /// `side` is 1, and below if -1.
    pub fn draw<const N: usize>(
        &self,
        clusters: impl Iterator<Item = Cluster<N>>,
        (color, side): (Color, f32),
        caption: fn([f32; N]) -> String,
        canvas: &mut Canvas<'_>,
    ) {
        if !self.show_clusters && !canvas.shows_guides() {
            return;
        }
        canvas.order = i32::MAX;
        let sighting = Sighting::of_points(canvas);
        for cluster in clusters.filter(|cluster| sighting(cluster.center).beyond <= cluster.radius) {
            let fade = self.singer_of(cluster.id).map_or(0.0, |singer| singer.take.fade);
            let is_sounding = self.is_sounding(cluster.id);
            let ring = canvas.circle(cluster.center, 2.0 * cluster.radius, Color::WHITE.faded(0.25).mixed(color, fade));
            (ring.outline, ring.in_world) = (if is_sounding { 0.035 } else { 0.015 }, true);
            if is_sounding {
                let place = vec2(cluster.center.x, cluster.center.y + side * (cluster.radius + 0.16));
                let text = caption(cluster.values);
                for (ink, outline) in [(Color::hex(0x05070d), 0.03), (color, 0.0)] {
                    let label = canvas.bold_text(place, 0.19, ink, &text);
                    (label.outline, label.in_world) = (outline, true);
                }
            }
        }
    }
}

fn position_of(parameter: &Parameter, fed: &[&str]) -> Option<usize> {
    fed.iter().position(|name| *name == parameter.name || letters_of(name) == letters_of(&parameter.name))
}
