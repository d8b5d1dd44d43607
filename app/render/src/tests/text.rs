use beatwright_plugin::Transform;

use super::*;

fn text_bounds(item: DrawItem, text: &str) -> [f32; 4] {
    bounds(&picture(&[(item, text)])).unwrap().map(|edge| edge as f32)
}

#[test]
fn capitals_are_centred_and_as_high_as_the_em_says() {
    for em in [0.7, 1.5, 2.3, 5.0, 11.5] {
        let [left, top, right, bottom] = text_bounds(item(Shape::TEXT, 0.0, em), "H");
        // Inter's capitals are 8/11 of its em. The bounds also take in their smooth edges.
        assert_near(bottom - top, em * 20.0 * 8.0 / 11.0, 3.0);
        assert_near((top + bottom) / 2.0, 90.0, 1.0);
        assert_near((left + right) / 2.0, 160.0, 1.0);
    }
}

#[test]
fn each_line_is_aligned_by_itself() {
    let aligned = |align| picture(&[(DrawItem { align, ..item(Shape::TEXT, 0.0, 1.0) }, "HHHHHH\nH")]);
    let last_line = |align| bounds(&image::imageops::crop_imm(&aligned(align), 0, 90, 320, 90).to_image()).unwrap();
    assert_near(last_line(0.0)[0] as f32, 161.0, 1.0);
    assert_near(last_line(1.0)[2] as f32, 159.0, 1.0);
}

#[test]
fn text_turns_and_stretches_with_its_transform() {
    let plain = item(Shape::TEXT, 0.0, 1.0);
    let [left, top, right, bottom] = text_bounds(plain, "HHHH");
    let transform = Transform::new(vec2(0.0, 0.0), 90.0, vec2(2.0, -3.0));
    let turned = text_bounds(DrawItem { transform, ..plain }, "HHHH");
    assert_near(turned[3] - turned[1], (right - left) * 2.0, 4.0);
    assert_near(turned[2] - turned[0], (bottom - top) * 3.0, 4.0);
}

#[test]
fn bold_is_heavier_and_text_takes_its_colour() {
    let drawn = |bold| picture(&[(DrawItem { color: RED, bold, ..item(Shape::TEXT, 0.0, 2.0) }, "Combo")]);
    assert!(area(&drawn(true)) > area(&drawn(false)) * 1.2);
    assert!(drawn(false).pixels().all(|pixel| pixel[1] == 0));
}

#[test]
fn small_text_is_equally_sharp_between_pixels() {
    let at = |offset| picture(&[(DrawItem::new(Shape::TEXT, vec2(offset, offset), vec2(0.0, 0.66), RED), "Score")]);
    let levels = |picture: RgbaImage| picture.pixels().map(|pixel| pixel[0]).filter(|&red| red > 0).collect::<Vec<_>>();
    assert_eq!(levels(at(0.0)), levels(at(0.025)));
}

#[test]
fn a_dense_display_shows_text_at_the_same_size_in_points() {
    let width = |scale| {
        window_meshes(&[(item(Shape::TEXT, 0.0, 1.0), "Perfect")], &mut window(), scale)[0].calc_bounds().width()
    };
    assert_near(width(2.0), width(1.0), 2.0);
}

#[test]
fn text_that_grows_every_frame_leaves_room_in_the_atlas() {
    let mut renderer = window();
    for frame in 0..1000 {
        window_meshes(
            &[(DrawItem { bold: true, ..item(Shape::TEXT, 0.0, 0.1 * 1.01_f32.powi(frame)) }, "Perfect!")],
            &mut renderer,
            1.0,
        );
    }
    assert!(renderer.atlas().height() <= 512, "{:?}", renderer.atlas().size);
}

#[test]
fn a_text_measures_as_it_is_drawn() {
    for wrap_width in [0.0, 4.0] {
        let (item, text) = (item(Shape::TEXT, wrap_width, 1.0), "HHHH HHHH");
        let (list, [left, top, right, bottom]) = (list(&[(item, text)]), text_bounds(item, text));
        let size = window().text_size(&list, &list.items[0], &mut |_| None);
        assert_near(size.x * 20.0, right - left, 9.0);
        assert_near(size.y * 20.0, bottom - top + 9.0, 2.0);
    }
}

#[test]
fn a_text_with_too_many_lines_is_made_smaller_until_it_fits() {
    let (wrapped, text) = (item(Shape::TEXT, 4.0, 1.0), "HHHH HHHH");
    let one_line = DrawItem { most_lines: 1, ..wrapped };
    let [left, top, right, bottom] = text_bounds(one_line, text);
    assert!((60.0..=80.0).contains(&(right - left)) && bottom - top < 12.0, "{left} {top} {right} {bottom}");
    assert_eq!(text_bounds(DrawItem { most_lines: 2, ..wrapped }, text), text_bounds(wrapped, text));
}
