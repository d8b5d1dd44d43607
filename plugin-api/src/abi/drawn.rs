//! Drawn items on their way to the host.

use std::borrow::Cow;

use super::wire::{Argument, Borrowed, Lent};
use super::{RawDrawList, Slice};
use crate::{DrawExtra, DrawItem, DrawList, TextSpan};

/// Items that are still in the plugin's memory.
#[derive(Clone, Copy)]
pub struct Drawn<'a> {
    items: &'a [DrawItem],
    extras: &'a [DrawExtra],
    text: &'a str,
}

impl<'a> Drawn<'a> {
    pub(super) fn of(list: &'a DrawList) -> Self {
        Self { items: &list.items, extras: &list.extras, text: &list.text }
    }

    /// Copies them to the end of a host's list.
    pub fn add_to(self, list: &mut DrawList) {
        let (first, extras_before, text_before) = (list.items.len(), list.extras.len() as u32, list.text.len() as u32);
        list.items.extend_from_slice(self.items);
        if self.text.is_empty() && self.extras.is_empty() {
            return;
        }
        let moved = |span: TextSpan| TextSpan { start: span.start.saturating_add(text_before), ..span };
        for item in &mut list.items[first..] {
            item.text = moved(item.text);
            item.extra = if item.extra == 0 { 0 } else { item.extra.saturating_add(extras_before) };
        }
        let extra = |extra: &DrawExtra| DrawExtra { font: moved(extra.font), shader: moved(extra.shader), ..*extra };
        list.extras.extend(self.extras.iter().map(extra));
        list.text.push_str(self.text);
    }
}

impl<'a> Argument for Drawn<'a> {
    type Raw = *const RawDrawList;
    type Held = (&'a [DrawItem], &'a [DrawExtra], Cow<'a, str>);

    fn lend(self, lent: &mut Lent) -> Self::Raw {
        let (items, extras, text) = (Slice::of(self.items), Slice::of(self.extras), self.text.lend(lent));
        lent.draw_list.insert(RawDrawList { size: size_of::<RawDrawList>(), items, extras, text })
    }

    unsafe fn hold(raw: Self::Raw) -> Self::Held {
        // SAFETY: the caller vouches for the list, and every version of it has these.
        unsafe { ((*raw).items.items(), (*raw).extras.items(), <&str>::hold((*raw).text)) }
    }
}

impl<'a> Borrowed<'a> for Drawn<'a> {
    fn view((items, extras, text): &'a Self::Held) -> Self {
        Self { items, extras, text }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Color, Shape, vec2};

    #[test]
    fn items_keep_their_own_text_font_and_shader_among_those_of_others() {
        let list = |text: &str, font: &str, shader: &str| {
            let mut list = DrawList::default();
            let item = DrawItem::new(Shape::TEXT, vec2(0.0, 0.0), vec2(0.0, 1.0), Color::WHITE);
            let (font, shader) = (list.add_text(font), list.add_text(shader));
            let extra = list.add_extra(DrawExtra { font, shader, ..DrawExtra::default() });
            list.push(DrawItem { extra, ..item }, text);
            list.push(item, "plain");
            list
        };
        let mut all = DrawList::default();
        for part in [list("夜", "A.ttf", ""), list("B.png", "", "B.frag")] {
            Drawn::of(&part).add_to(&mut all);
        }
        let read = all.items.iter().map(|item| [all.text_of(item), all.font_of(item), all.shader_of(item)].join("|"));
        assert_eq!(Vec::from_iter(read), ["夜|A.ttf|", "plain||", "B.png||B.frag", "plain||"]);
    }
}
