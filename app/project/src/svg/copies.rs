//! How large an SVG is once each `use`, marker, pattern, mask, clip and filter is written out where it applies.

use std::collections::HashMap;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use resvg::usvg::roxmltree::{Document, Node};
use simplecss::{AttributeOperator, DeclarationTokenizer, PseudoClass, StyleSheet};

const MOST_BYTES: u64 = 128 << 20;
/// What is counted for an element besides its attributes, and for a letter, which becomes an outline.
const AN_ELEMENT: usize = 256;
/// And for a reference, whether or not it leads anywhere.
const A_REFERENCE: usize = 64;
/// Of the work that grows faster than the size. A step takes about as long as trying one style rule.
const MOST_STEPS: u64 = 50_000_000;
const SHAPES: [&str; 7] = ["path", "rect", "circle", "ellipse", "line", "polyline", "polygon"];
/// The properties that name an element and pass on to children. `marker` sets the last three.
const INHERITED: [&str; 5] = ["fill", "stroke", "marker-start", "marker-end", "marker-mid"];
const OWN: [&str; 3] = ["clip-path", "mask", "filter"];

/// What a drawing, and those inside it, have used so far.
#[derive(Default)]
pub(super) struct Allowance {
    bytes: AtomicU64,
    steps: AtomicU64,
}

impl Allowance {
    fn take_bytes(&self, bytes: usize) -> Result<(), String> {
        match self.bytes.fetch_add(bytes as u64, Relaxed) + bytes as u64 {
            ..=MOST_BYTES => Ok(()),
            _ => Err(format!(
                "with its copies and markers written out, it is over the limit of {} MiB",
                MOST_BYTES >> 20
            )),
        }
    }

    /// Whether there were so many left. One thread reads a drawing, so this is spared a locked instruction.
    fn take_steps(&self, steps: u64) -> bool {
        let taken = self.steps.load(Relaxed).saturating_add(steps);
        self.steps.store(taken, Relaxed);
        taken <= MOST_STEPS
    }

    fn take_steps_for(&self, what: &str, steps: u64) -> Result<(), String> {
        self.take_steps(steps).then_some(()).ok_or_else(|| format!("{what} take over {MOST_STEPS} steps to work out"))
    }
}

pub(super) fn check(document: &Document<'_>, deepest: u32, allowance: &Allowance) -> Result<(), String> {
    let style_texts: Vec<String> = (document.descendants().filter(|node| node.has_tag_name("style")))
        .map(|style| style.children().filter_map(|child| child.text()).collect())
        .collect();
    // The library sorts all its rules again after each sheet.
    let style_bytes = style_texts.iter().map(String::len).sum::<usize>() as u64;
    allowance.take_steps_for("its style rules", style_bytes * style_texts.len() as u64 / 16)?;
    let mut styles = StyleSheet::new();
    style_texts.iter().for_each(|text| styles.parse_more(text));
    let mut by_id: HashMap<_, Vec<_>> = HashMap::new();
    for (id, node) in document.descendants().filter_map(|node| Some((node.attribute("id")?, node))) {
        by_id.entry(id).or_default().push(node);
    }
    let mut walk =
        Walk { styles: &styles, by_id, open: Vec::new(), letters: 0, spans: 0, deepest: deepest as usize, allowance };
    walk.element(document.root_element(), &Links::default())
}

/// For each of [`INHERITED`], the ids that it may name. Which declaration wins is left open.
type Links<'a> = [Vec<&'a str>; 5];

/// The ids in a value such as `url(#blur) url('#glow')`.
fn ids(value: &str) -> impl Iterator<Item = &str> {
    value
        .split('#')
        .skip(1)
        .filter(|_| value.contains("url"))
        .filter_map(|rest| rest.split([')', '"', '\'', ' ']).next())
}

struct Walk<'a> {
    styles: &'a StyleSheet<'a>,
    /// Of those that share an id, `use` takes the first and a property the last.
    by_id: HashMap<&'a str, Vec<Node<'a, 'a>>>,
    /// The elements that are being written out.
    open: Vec<Node<'a, 'a>>,
    /// Those of the text that is open.
    letters: u64,
    spans: u64,
    deepest: usize,
    allowance: &'a Allowance,
}

impl<'a> Walk<'a> {
    /// An element's attributes and what its styles declare.
    fn properties(&self, node: Node<'a, 'a>) -> Result<Vec<(&'a str, &'a str)>, String> {
        let styled = Styled { node, allowance: self.allowance };
        let rules =
            self.styles.rules.iter().filter(|rule| self.allowance.take_steps(1) && rule.selector.matches(&styled));
        let declared = (rules.flat_map(|rule| rule.declarations.iter().copied()))
            .chain(DeclarationTokenizer::from(node.attribute("style").unwrap_or_default()))
            .map(|declaration| (declaration.name, declaration.value));
        let properties: Vec<_> = node.attributes().map(|it| (it.name(), it.value())).chain(declared).collect();
        self.allowance.take_steps_for("its style rules", 0)?;
        self.allowance
            .take_bytes(AN_ELEMENT + properties.iter().map(|(name, value)| name.len() + value.len()).sum::<usize>())?;
        Ok(properties)
    }

    fn inherit(&self, links: &mut Links<'a>, properties: &[(&'a str, &'a str)]) -> Result<(), String> {
        for (property, named) in INHERITED.into_iter().zip(links) {
            let sets_it = |name: &str| name == property || name == "marker" && property.starts_with(name);
            named.extend(properties.iter().filter(|(name, _)| sets_it(name)).flat_map(|(_, value)| ids(value)));
            named.sort_unstable();
            named.dedup();
            self.allowance.take_bytes(size_of_val(named.as_slice()))?;
        }
        Ok(())
    }

    fn element(&mut self, node: Node<'a, 'a>, inherited: &Links<'a>) -> Result<(), String> {
        if self.open.len() >= self.deepest {
            return Err(format!("its elements, and those that they use, go over {} deep", self.deepest));
        }
        let (properties, mut links) = (self.properties(node)?, inherited.clone());
        self.inherit(&mut links, &properties)?;
        self.open.push(node);
        let tag = node.tag_name().name();
        for &(name, value) in &properties {
            match (name, value.trim().strip_prefix('#')) {
                ("href", Some(id)) if tag == "use" => self.named(id, |walk, used| walk.element(used, &links))?,
                ("href", Some(id)) if tag != "a" => self.named(id, Self::resource)?,
                _ if OWN.contains(&name) => ids(value).try_for_each(|id| self.named(id, Self::resource))?,
                _ => {}
            }
        }
        let is_text = self.open.iter().any(|open| open.has_tag_name("text"));
        if is_text || SHAPES.contains(&tag) {
            let data = node.attribute("d").or(node.attribute("points")).unwrap_or_default();
            // No corner takes fewer bytes to write.
            let corners = 8 + data.len() / 2;
            for (named, copies) in links.iter().zip([1, 1, 1, 1, corners]) {
                for id in named.iter().cycle().take(named.len().saturating_mul(copies)) {
                    self.named(id, Self::resource)?;
                }
            }
        }
        for child in node.children() {
            match child.is_element() {
                true => self.element(child, &links)?,
                false if is_text => {
                    let letters = child.text().map_or(0, |text| text.trim().len());
                    self.letters += letters as u64;
                    self.allowance.take_bytes(letters.saturating_mul(AN_ELEMENT))?;
                }
                false => self.allowance.take_bytes(1)?,
            }
        }
        self.open.pop();
        self.close(node)
    }

    /// The library shapes a whole text for each of its spans, and goes through letters and stops in pairs.
    fn close(&mut self, node: Node<'_, '_>) -> Result<(), String> {
        match node.tag_name().name() {
            "tspan" | "tref" | "textPath" | "a" if self.letters > 0 => self.spans += 1,
            "text" => {
                let (letters, spans) = (std::mem::take(&mut self.letters), std::mem::take(&mut self.spans));
                self.allowance.take_steps_for("its long texts", letters * (letters / 32 + 8 * spans))?;
            }
            "linearGradient" | "radialGradient" => {
                self.allowance.take_steps_for("its gradients' stops", (node.children().count() as u64).pow(2) / 256)?;
            }
            _ => {}
        }
        Ok(())
    }

    /// Writes out what has an id, unless that would go round in a circle, which the library breaks too.
    fn named(
        &mut self,
        id: &str,
        mut write: impl FnMut(&mut Self, Node<'a, 'a>) -> Result<(), String>,
    ) -> Result<(), String> {
        self.allowance.take_bytes(A_REFERENCE + id.len())?;
        let Some(all) = self.by_id.get(id) else { return Ok(()) };
        let ends = [all.first(), all.last().filter(|_| all.len() > 1)].map(Option::<&_>::copied);
        for node in ends.into_iter().flatten() {
            if !self.open.contains(&node) {
                write(self, node)?;
            }
        }
        Ok(())
    }

    /// A marker, a pattern or the like inherits from where it is defined, not from where it is used.
    fn resource(&mut self, node: Node<'a, 'a>) -> Result<(), String> {
        let mut links = Links::default();
        let has_shapes = !node.tag_name().name().ends_with("Gradient");
        for ancestor in node.ancestors().skip(1).filter(|ancestor| has_shapes && ancestor.is_element()) {
            self.inherit(&mut links, &self.properties(ancestor)?)?;
        }
        self.element(node, &links)
    }
}

/// An element as a selector sees it. Selectors backtrack, so each step is counted, and the tree ends with the allowance.
struct Styled<'a> {
    node: Node<'a, 'a>,
    allowance: &'a Allowance,
}

impl<'a> Styled<'a> {
    fn step_to(&self, node: Option<Node<'a, 'a>>) -> Option<Self> {
        Some(Self { node: node.filter(|_| self.allowance.take_steps(1))?, allowance: self.allowance })
    }
}

impl simplecss::Element for Styled<'_> {
    fn parent_element(&self) -> Option<Self> {
        self.step_to(self.node.parent_element())
    }

    fn prev_sibling_element(&self) -> Option<Self> {
        self.step_to(self.node.prev_sibling_element())
    }

    fn has_local_name(&self, name: &str) -> bool {
        self.node.tag_name().name() == name
    }

    fn attribute_matches(&self, name: &str, operator: AttributeOperator<'_>) -> bool {
        self.node.attribute(name).is_some_and(|value| operator.matches(value))
    }

    fn pseudo_class_matches(&self, class: PseudoClass<'_>) -> bool {
        class == PseudoClass::FirstChild && self.node.prev_sibling_element().is_none()
    }
}
