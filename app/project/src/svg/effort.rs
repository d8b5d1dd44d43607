//! What drawing an SVG would take, reckoned by going through it as the library does. Work is in units of about a
//! nanosecond, and is the same on every machine.

use resvg::tiny_skia::{Path as Outline, PathSegment, Point, Rect, Transform};
use resvg::usvg::filtra_types::Primitive;
use resvg::usvg::{ClipPath, Group, Image, ImageKind, Mask, Node, Paint, Path, Stroke, Tree};

/// For the small picture, which a frame may have to wait for.
const MOST_SMALL_WORK: f32 = 3e9;
const MOST_LARGE_WORK: f32 = 10e9;
/// In layers and tiles at one time, at four bytes each.
const MOST_PIXELS: f32 = 128e6;

const A_NODE: f32 = 1000.0;
const AN_EDGE: f32 = 300.0;
/// For each row of pixels that an edge crosses.
const AN_EDGE_ROW: f32 = 60.0;
/// For each two edges in a row, since the rasteriser keeps them in order by swapping.
const TWO_EDGES: f32 = 1.0;
const A_PLAIN_PIXEL: f32 = 4.0;
const A_LAYER_PIXEL: f32 = 15.0;
/// Of a pattern or a picture.
const A_SAMPLED_PIXEL: f32 = 50.0;
const A_DECODED_PIXEL: f32 = 15.0;

/// Refuses a drawing that would take too long, or too much memory, even as a small picture.
pub(super) fn check_small(tree: &Tree, side: u32) -> Result<(), String> {
    reckon(tree, side, MOST_SMALL_WORK).map_err(|excess| match excess {
        Excess::Work => format!(
            "it would take over {} seconds to draw at {side} pixels; simplify its filters, patterns, dashes or paths",
            MOST_SMALL_WORK / 1e9
        ),
        Excess::Memory => format!(
            "its filters and patterns' tiles would need over {} MB to draw at {side} pixels",
            MOST_PIXELS * 4.0 / 1e6
        ),
    })
}

/// The most pixels a side at which it can be drawn.
pub(super) fn largest_side(tree: &Tree, least: u32, most: u32) -> u32 {
    let mut sides = std::iter::successors(Some(most), |side| Some(side / 2)).take_while(|side| *side > least);
    sides.find(|side| reckon(tree, *side, MOST_LARGE_WORK).is_ok()).unwrap_or(least)
}

/// Stretched to a square, which is the most that a side allows.
fn reckon(tree: &Tree, side: u32, work: f32) -> Reckoned {
    let side = side as f32;
    let transform = Transform::from_scale(side / tree.size().width(), side / tree.size().height());
    let Some(bounds) = Rect::from_xywh(0.0, 0.0, side, side) else { return Ok(()) };
    Budget { work: work.into() }.group(tree.root(), Surface::of_its_own(transform, bounds, 0.0))
}

enum Excess {
    Work,
    Memory,
}

type Reckoned<T = ()> = Result<T, Excess>;

fn area(rect: Rect) -> f32 {
    (rect.width() + 1.0) * (rect.height() + 1.0)
}

/// What is being drawn on.
#[derive(Clone, Copy)]
struct Surface {
    transform: Transform,
    bounds: Rect,
    /// How far a filter's layer can reach, which is well outside the picture.
    reach: Rect,
    /// Those of the layers and tiles that are open, this one included.
    pixels_held: f32,
}

impl Surface {
    fn of_its_own(transform: Transform, bounds: Rect, pixels_held: f32) -> Self {
        let reach = bounds.outset(2.0 * bounds.width(), 2.0 * bounds.height()).unwrap_or(bounds);
        Self { transform, bounds, reach, pixels_held }
    }

    fn holding(self, pixels: f32) -> Reckoned<Self> {
        let pixels_held = self.pixels_held + pixels;
        if pixels_held <= MOST_PIXELS { Ok(Self { pixels_held, ..self }) } else { Err(Excess::Memory) }
    }

    fn through(self, transform: Transform) -> Self {
        Self { transform: self.transform.pre_concat(transform), ..self }
    }

    fn covered(&self, rect: Option<Rect>) -> f32 {
        let placed = rect.and_then(|rect| rect.transform(self.transform));
        placed.map_or(area(self.bounds), |placed| placed.intersect(&self.bounds).map_or(0.0, area))
    }

    /// A filter is applied without the rotation and the skew, which are left for afterwards.
    fn upright(self) -> Option<Self> {
        let Transform { sx, kx, ky, sy, .. } = self.transform;
        let (across, down) = (sx.hypot(ky), kx.hypot(sy));
        let undo = Transform::from_row(sx / across, ky / across, kx / down, sy / down, 0.0, 0.0).invert()?;
        Some(Self { transform: undo.pre_concat(self.transform), reach: self.reach.transform(undo)?, ..self })
    }

    /// The layer that a group is drawn on before it is blended in, unless none of it shows.
    fn layer_of(self, group: &Group) -> Option<Self> {
        let (surface, limit) = match group.filters() {
            [] => (self, self.bounds),
            _ => self.upright().map(|upright| (upright, upright.reach))?,
        };
        let placed = group.layer_bounding_box()?.transform(surface.transform)?.to_rect();
        Some(Self { bounds: placed.outset(2.0, 2.0)?.intersect(&limit)?, ..surface })
    }
}

struct Budget {
    work: f64,
}

impl Budget {
    fn spend(&mut self, work: f32) -> Reckoned {
        self.work -= f64::from(work);
        if self.work >= 0.0 { Ok(()) } else { Err(Excess::Work) }
    }

    fn children(&mut self, group: &Group, surface: Surface) -> Reckoned {
        group.children().iter().try_for_each(|node| {
            self.spend(A_NODE)?;
            match node {
                Node::Group(group) => self.group(group, surface),
                Node::Path(path) => self.path(path, surface),
                Node::Image(image) => self.image(image, surface),
                Node::Text(text) => self.group(text.flattened(), surface),
            }
        })
    }

    fn group(&mut self, group: &Group, surface: Surface) -> Reckoned {
        let surface = surface.through(group.transform());
        if !group.should_isolate() {
            return self.children(group, surface);
        }
        let Some(layer) = surface.layer_of(group) else { return Ok(()) };
        let pixels = area(layer.bounds);
        let layer = layer.holding(pixels)?;
        self.spend(pixels * A_LAYER_PIXEL)?;
        self.children(group, layer)?;
        for filter in group.filters() {
            // Each result may be kept until the last primitive.
            let buffered = layer.holding(pixels * filter.nodes().len() as f32)?;
            for node in filter.nodes() {
                self.spend(
                    A_NODE + pixels * (work_a_pixel(&node.primitive) + A_LAYER_PIXEL * node.inputs.len() as f32),
                )?;
                if let Primitive::Image(content) = &node.primitive {
                    let (across, down) = layer.transform.get_scale();
                    let bounds = Rect::from_xywh(0.0, 0.0, layer.bounds.width(), layer.bounds.height());
                    let (transform, bounds) = (Transform::from_scale(across, down), bounds.unwrap_or(layer.bounds));
                    self.children(content, Surface { transform, bounds, reach: bounds, ..buffered })?;
                }
            }
        }
        group.clip_path().map_or(Ok(()), |clip| self.clip(clip, layer))?;
        group.mask().map_or(Ok(()), |mask| self.mask(mask, layer))
    }

    fn clip(&mut self, clip: &ClipPath, layer: Surface) -> Reckoned {
        let layer = layer.holding(area(layer.bounds))?;
        self.spend(A_NODE + area(layer.bounds) * A_LAYER_PIXEL)?;
        self.clip_shapes(clip.root(), layer.through(clip.transform()))?;
        clip.clip_path().map_or(Ok(()), |outer| self.clip(outer, layer))
    }

    /// Unlike any other group, one inside a clip takes a whole layer for a clip of its own, however small it is.
    fn clip_shapes(&mut self, group: &Group, layer: Surface) -> Reckoned {
        group.children().iter().try_for_each(|node| {
            self.spend(A_NODE)?;
            match node {
                Node::Group(inner) => {
                    let layer = layer.through(inner.transform());
                    let Some(clip) = inner.clip_path() else { return self.clip_shapes(inner, layer) };
                    let layer = layer.holding(area(layer.bounds))?;
                    self.clip_shapes(inner, layer).and_then(|()| self.clip(clip, layer))
                }
                Node::Path(path) => self.path(path, layer),
                Node::Text(text) => self.clip_shapes(text.flattened(), layer),
                Node::Image(_) => Ok(()),
            }
        })
    }

    fn mask(&mut self, mask: &Mask, layer: Surface) -> Reckoned {
        let layer = layer.holding(area(layer.bounds))?;
        self.spend(A_NODE + area(layer.bounds) * A_LAYER_PIXEL)?;
        self.children(mask.root(), layer)?;
        mask.mask().map_or(Ok(()), |outer| self.mask(outer, layer))
    }

    fn image(&mut self, image: &Image, surface: Surface) -> Reckoned {
        match image.kind() {
            ImageKind::SVG(tree) => {
                let Surface { transform, bounds, pixels_held, .. } = surface.holding(area(surface.bounds))?;
                self.spend(area(bounds) * A_LAYER_PIXEL)?;
                self.children(tree.root(), Surface::of_its_own(transform, bounds, pixels_held))
            }
            // Each copy is decoded anew.
            ImageKind::JPEG(bytes) | ImageKind::PNG(bytes) | ImageKind::GIF(bytes) | ImageKind::WEBP(bytes) => {
                let pixels = image.size().width() * image.size().height();
                surface.holding(pixels)?;
                let shown = surface.covered(Some(image.bounding_box()));
                self.spend((pixels + bytes.len() as f32) * A_DECODED_PIXEL + shown * A_SAMPLED_PIXEL)
            }
        }
    }

    fn path(&mut self, path: &Path, surface: Surface) -> Reckoned {
        if let Some(fill) = path.fill() {
            self.edges(path.data(), None, surface)?;
            self.paint(fill.paint(), surface.covered(Some(path.data().bounds())), surface)?;
        }
        let Some(stroke) = path.stroke() else { return Ok(()) };
        let inked = self.edges(path.data(), Some(stroke), surface)?;
        self.paint(stroke.paint(), inked.min(area(surface.bounds)), surface)
    }

    fn paint(&mut self, paint: &Paint, pixels: f32, surface: Surface) -> Reckoned {
        let gradient = |stops: usize| (pixels + 200.0) * (8.0 + stops as f32);
        match paint {
            Paint::Color(_) => self.spend(pixels * A_PLAIN_PIXEL),
            Paint::LinearGradient(linear) => self.spend(gradient(linear.stops().len())),
            Paint::RadialGradient(radial) => self.spend(gradient(radial.stops().len())),
            // A tile is drawn whole, however little of it shows, and anew for each shape.
            Paint::Pattern(pattern) => {
                let (across, down) = surface.through(pattern.transform()).transform.get_scale();
                let tile = Rect::from_xywh(0.0, 0.0, pattern.rect().width() * across, pattern.rect().height() * down);
                let bounds = tile.ok_or(Excess::Memory)?;
                let holding = surface.holding(area(bounds))?;
                self.spend(pixels * A_SAMPLED_PIXEL + area(bounds) * A_PLAIN_PIXEL)?;
                self.children(
                    pattern.root(),
                    Surface { transform: Transform::from_scale(across, down), bounds, ..holding },
                )
            }
        }
    }

    /// Spends what an outline's edges take, and gives the pixels that a stroke along them covers.
    fn edges(&mut self, outline: &Outline, stroke: Option<&Stroke>, surface: Surface) -> Reckoned<f32> {
        const BANDS: usize = 64;
        let (across, down) = surface.transform.get_scale();
        let scale = across.max(down);
        let width = stroke.map_or(0.0, |stroke| stroke.width().get() * scale);
        let dashes = stroke.and_then(Stroke::dasharray);
        let dashes_a_unit = dashes.map_or(0.0, |dashes| dashes.len() as f32 / 2.0 / dashes.iter().sum::<f32>());
        let (top, height) = (surface.bounds.top(), surface.bounds.height().max(1.0));
        let (mut in_bands, mut all, mut inked) = ([0.0_f32; BANDS], 0.0, 0.0);
        for (length, ends) in pieces(outline) {
            let count = if stroke.is_some() { 4.0 * (1.0 + length * dashes_a_unit) } else { 1.0 };
            let [high, low] = rows(ends, surface.transform, width).map(|row| (row - top).clamp(0.0, height));
            let crossed = (low - high) + (count - 1.0) * width.min(low - high);
            self.spend(count * AN_EDGE + crossed * AN_EDGE_ROW)?;
            // A dash is in only some of the bands that its piece of the outline crosses.
            let [first, last] = [high, low].map(|row| ((row / height * BANDS as f32) as usize).min(BANDS - 1));
            let in_each = (count * width.max(height / BANDS as f32) / (low - high)).clamp(1.0, count.max(1.0));
            in_bands[first..=last].iter_mut().for_each(|band| *band += in_each);
            all += count;
            inked += (length * scale + width) * (width + 1.0);
        }
        let pairs = in_bands.iter().map(|count| count * count).sum::<f32>().min(all * all);
        self.spend(pairs * TWO_EDGES).map(|()| inked)
    }
}

fn work_a_pixel(primitive: &Primitive<Group>) -> f32 {
    /// The library works out no more.
    const MOST_OCTAVES: i32 = 24;
    match primitive {
        Primitive::ConvolveMatrix(matrix) => 2.0 * matrix.kernel.len() as f32,
        Primitive::Turbulence(noise) => 25.0 * noise.num_octaves.clamp(1, MOST_OCTAVES) as f32,
        _ => 25.0,
    }
}

/// The highest and lowest row that a piece of an outline can reach.
fn rows(mut points: [Point; 4], transform: Transform, width: f32) -> [f32; 2] {
    transform.map_points(&mut points);
    let rows = points.map(|point| point.y);
    [rows.into_iter().fold(f32::MAX, f32::min) - width / 2.0, rows.into_iter().fold(f32::MIN, f32::max) + width / 2.0]
}

/// Each line and curve of an outline: a length that it does not exceed, and points that it stays between.
fn pieces(outline: &Outline) -> impl Iterator<Item = (f32, [Point; 4])> {
    let (mut start, mut from) = (Point::zero(), Point::zero());
    outline.segments().filter_map(move |segment| {
        let points = match segment {
            PathSegment::MoveTo(to) => {
                (start, from) = (to, to);
                return None;
            }
            PathSegment::LineTo(to) => [from, to, to, to],
            PathSegment::QuadTo(control, to) => [from, control, to, to],
            PathSegment::CubicTo(first, second, to) => [from, first, second, to],
            PathSegment::Close => [from, start, start, start],
        };
        from = points[3];
        Some((points.windows(2).map(|ends| ends[0].distance(ends[1])).sum(), points))
    })
}
