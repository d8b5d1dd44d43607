use std::f32::consts::PI;

use beatwright_plugin::Transform;

use super::*;

#[test]
fn a_rectangle_on_whole_pixels_is_sharp_and_y_points_up() {
    let picture = picture(&[(DrawItem::new(Shape::RECTANGLE, vec2(1.0, 2.0), vec2(2.0, 1.0), RED), "")]);
    assert_eq!(bounds(&picture), Some([160, 40, 200, 60]));
    assert_eq!(area(&picture), 800.0);
}

#[test]
fn later_items_blend_over_earlier_ones_without_seams() {
    let veil = DrawItem::new(Shape::ELLIPSE, vec2(0.0, 0.0), vec2(8.0, 8.0), BLUE.faded(0.5));
    let picture = picture(&[(item(Shape::RECTANGLE, 16.0, 9.0), ""), (veil, "")]);
    for (x, y) in (110..210).flat_map(|x| (40..140).map(move |y| (x, y))) {
        assert_eq!(color(&picture, x, y), Color::hex(0x7f_7f_ff), "at {x}, {y}");
    }
}

#[test]
fn each_figure_covers_its_true_area_under_any_transform() {
    let (rectangle, ellipse) = (item(Shape::RECTANGLE, 4.0, 2.0), item(Shape::ELLIPSE, 4.0, 2.0));
    let figures = [
        (rectangle, 8.0),
        (ellipse, 2.0 * PI),
        (DrawItem { radius: 0.5, ..rectangle }, 7.0 + PI / 4.0),
        (DrawItem { radius: 99.0, ..rectangle }, 4.0 + PI),
        (DrawItem { outline: 0.25, ..rectangle }, 8.0 - 3.5 * 1.5),
        (DrawItem { outline: 0.25, ..ellipse }, PI * (2.0 - 1.75 * 0.75)),
        (DrawItem { outline: 5.0, ..rectangle }, 8.0),
    ];
    for (degrees, scale) in [(0.0, vec2(1.0, 1.0)), (30.0, vec2(0.5, 3.0)), (200.0, vec2(-1.5, 0.7))] {
        for (figure, units) in figures {
            let transform = Transform::new(vec2(0.31, 0.17), degrees, scale);
            let expected = units * (scale.x * scale.y).abs() * 400.0;
            assert_near(area(&picture(&[(DrawItem { transform, ..figure }, "")])), expected, expected * 0.01);
        }
    }
}

#[test]
fn a_hairline_is_equally_bright_wherever_it_falls() {
    for step in 0..10 {
        let line = DrawItem::new(Shape::RECTANGLE, vec2(0.0, step as f32 * 0.005), vec2(10.0, 0.0125), Color::WHITE);
        assert_near(area(&picture(&[(line, "")])), 50.0, 1.0);
    }
}

#[test]
fn an_outline_lies_inside_its_size() {
    let picture = picture(&[(DrawItem { outline: 0.1, ..item(Shape::RECTANGLE, 2.0, 2.0) }, "")]);
    assert_eq!(bounds(&picture), Some([140, 70, 180, 110]));
    assert_eq!([141, 142].map(|x| color(&picture, x, 90)), [Color::WHITE, BLACK]);
}

#[test]
fn a_gradient_runs_from_bottom_to_top_and_turns_with_its_item() {
    let upright = DrawItem { color: RED, end_color: BLUE, ..item(Shape::RECTANGLE, 4.0, 4.0) };
    let turned = DrawItem { transform: Transform::new(vec2(0.0, 0.0), 90.0, vec2(1.0, 1.0)), ..upright };
    for Color([red, _, blue, _]) in
        [color(&picture(&[(upright, "")]), 160, 70), color(&picture(&[(turned, "")]), 140, 90)]
    {
        assert_near(red.into(), 65.0, 2.0);
        assert_near(blue.into(), 190.0, 2.0);
    }
}

#[test]
fn a_glow_fades_half_inside_and_half_outside() {
    let picture = picture(&[(DrawItem { softness: 2.0, ..item(Shape::RECTANGLE, 4.0, 4.0) }, "")]);
    let light: Vec<u8> = (179..=220).map(|x| picture[(x, 90)][0]).collect();
    assert_eq!((light[0], light[41]), (255, 0));
    assert_near(light[21].into(), 127.0, 6.0);
    assert!(light.iter().rev().is_sorted(), "{light:?}");
}

#[test]
fn an_image_stands_upright_and_is_tinted_and_mirrored() {
    let corners = |image| {
        let picture = picture(&[(image, "quarters.png")]);
        [(120, 50), (199, 50), (120, 129), (199, 129)].map(|(x, y)| color(&picture, x, y))
    };
    let image = DrawItem { end_color: BLACK, radius: 1.0, outline: 0.1, ..item(Shape::IMAGE, 4.0, 4.0) };
    assert_eq!(corners(image), [RED, GREEN, BLUE, Color::WHITE]);
    let transform = Transform::new(vec2(0.0, 0.0), 0.0, vec2(-1.0, 1.0));
    assert_eq!(corners(DrawItem { transform, color: RED, ..image }), [BLACK, RED, RED, BLACK]);
}

#[test]
fn neighbouring_figures_share_one_mesh() {
    assert_eq!(window_meshes(&[(item(Shape::ELLIPSE, 1.0, 1.0), ""); 100], &mut window(), 1.0).len(), 1);
}
