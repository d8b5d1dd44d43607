//! Where entities are in the world, once the camera and the anchors have had their say.

use std::ops::Range;

use beatwright_plugin::{BACKGROUND, Color, Style, Transform, VIEW_SIZE, Vec2, vec2, view_in};

use super::{Node, World};

pub(crate) struct Layout {
    /// The window's size, in the units in which it shows at least [`VIEW_SIZE`]. Pointers and finished lists use those.
    pub window: Vec2,
    /// The same, in the camera's units.
    pub view: Vec2,
    pub least_view: Vec2,
    pub background: Option<Color>,
    camera: Option<usize>,
    pub world_from_view: Transform,
    /// Where each node would be without anchors.
    plain: Vec<Transform>,
    /// What the nearest anchor at or above each node does to that.
    anchoring: Vec<Option<Transform>>,
}

impl Default for Layout {
    fn default() -> Self {
        Self::new(&[], VIEW_SIZE, |_| Transform::IDENTITY)
    }
}

impl Layout {
    /// `parent_from_local` is asked by a node's position.
    pub fn new(nodes: &[Node], window: Vec2, parent_from_local: impl Fn(usize) -> Transform) -> Self {
        Self::seen(nodes, window, &Style::PLAIN, parent_from_local)
    }

    /// As [`Self::new`], with the view in a style.
    pub fn seen(nodes: &[Node], window: Vec2, view: &Style, parent_from_local: impl Fn(usize) -> Transform) -> Self {
        let mut layout = Self {
            window,
            view: window,
            least_view: VIEW_SIZE,
            background: None,
            camera: nodes.iter().rposition(|node| node.camera.is_some() && node.standing.shown),
            world_from_view: Transform::IDENTITY,
            plain: vec![Transform::IDENTITY; nodes.len()],
            anchoring: Vec::with_capacity(nodes.len()),
        };
        layout.follow_poses(nodes, 0..nodes.len(), parent_from_local);
        if let Some((node, camera)) = layout.camera.and_then(|node| Some((node, nodes[node].camera?))) {
            layout.place_view(layout.plain[node] * camera.entity_from_view);
            if camera.least_view.x.max(camera.least_view.y) > 0.0 {
                (layout.view, layout.least_view) = (view_in(window, camera.least_view), camera.least_view);
            }
            layout.background = Some(camera.background);
        }
        if *view != Style::PLAIN {
            layout.place_view(view.placing(layout.world_from_view));
            layout.background = Some(view.recoloring(layout.background.unwrap_or(BACKGROUND)));
        }
        for node in nodes {
            let own = node.anchor.map(|anchor| match anchor.stays_on_screen {
                true => layout.world_from_view * anchor.view_from_layout(layout.view),
                false => anchor.view_from_layout(layout.view),
            });
            layout.anchoring.push(own.or_else(|| layout.anchoring[node.parent?]));
        }
        layout
    }

    /// A view that has no size is passed over.
    fn place_view(&mut self, world_from_view: Transform) {
        let Vec2 { x, y } = world_from_view.inverse().apply(vec2(1.0, 1.0));
        if (x + y).is_finite() {
            self.world_from_view = world_from_view;
        }
    }

    fn follow_poses(&mut self, nodes: &[Node], which: Range<usize>, parent_from_local: impl Fn(usize) -> Transform) {
        for node in which {
            let local = parent_from_local(node);
            self.plain[node] = nodes[node].parent.map_or(local, |parent| self.plain[parent] * local);
        }
    }

    pub fn world_from_node(&self, node: usize) -> Transform {
        self.anchoring[node].map_or(self.plain[node], |anchoring| anchoring * self.plain[node])
    }

    /// Places in the world whatever a node's pose is measured in.
    pub fn world_from_pose(&self, nodes: &[Node], node: usize) -> Transform {
        let above = nodes[node].parent.map_or(Transform::IDENTITY, |parent| self.plain[parent]);
        self.anchoring[node].map_or(above, |anchoring| anchoring * above)
    }

    pub fn world_from_window(&self) -> Transform {
        let scale = self.view.y / self.window.y;
        self.world_from_view * Transform::new(Vec2::default(), 0.0, vec2(scale, scale))
    }
}

impl World {
    /// Works out where every entity stands.
    pub fn lay_out(&mut self) {
        self.layout = Layout::new(&self.nodes, self.layout.window, |node| self.nodes[node].parent_from_local);
        self.take_places(0..self.nodes.len());
    }

    /// As [`Self::lay_out`], when only one node's pose has changed.
    pub(super) fn lay_out_family(&mut self, node: usize) {
        let family = self.family(node);
        if self.layout.camera.is_some_and(|camera| family.contains(&camera)) {
            return self.lay_out();
        }
        self.layout.follow_poses(&self.nodes, family.clone(), |node| self.nodes[node].parent_from_local);
        self.take_places(family);
    }

    fn take_places(&mut self, nodes: Range<usize>) {
        for node in nodes {
            self.nodes[node].standing.transform = self.layout.world_from_node(node);
        }
    }
}
