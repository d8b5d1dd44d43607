use beatwright_plugin::Transform;

use super::*;

const SHAPES: [Shape; 5] = [Shape::POLYGON, Shape::RECTANGLE, Shape::ELLIPSE, Shape::IMAGE, Shape::TEXT];

#[test]
fn unknown_shapes_missing_images_and_improper_sizes_draw_nothing() {
    let mut items = vec![(item(Shape(99), 4.0, 4.0), "new"), (item(Shape::IMAGE, 4.0, 4.0), "missing.png")];
    for size in [0.0, -1.0, f32::NAN, f32::INFINITY] {
        items.extend(SHAPES.map(|shape| (item(shape, size, size), "quarters.png")));
    }
    assert_eq!(bounds(&picture(&items)), None);
}

#[test]
fn items_off_the_screen_make_no_shapes() {
    let far = SHAPES.map(|shape| (DrawItem::new(shape, vec2(0.0, 27.0), vec2(1.0, 1.0), RED), "quarters.png"));
    assert_eq!(window_meshes(&far, &mut window(), 1.0), []);
}

#[test]
fn an_enormous_backdrop_still_fills_the_picture() {
    for shape in [Shape::RECTANGLE, Shape::ELLIPSE] {
        assert!(picture(&[(item(shape, 1e30, 1e30), "")]).pixels().all(|pixel| pixel.0 == Color::WHITE.0));
    }
}

#[test]
fn any_number_in_any_field_gives_few_and_finite_vertices() {
    let fields: [fn(&mut DrawItem, f32); 12] = [
        |item, value| item.dent = value,
        |item, value| item.region[1].x = value,
        |item, value| item.size.x = value,
        |item, value| item.size.y = value,
        |item, value| item.radius = value,
        |item, value| item.outline = value,
        |item, value| item.softness = value,
        |item, value| item.align = value,
        |item, value| item.transform.origin.x = value,
        |item, value| item.transform.x_axis.y = value,
        |item, value| item.transform.y_axis.y = value,
        |item, value| item.transform = Transform::new(vec2(0.0, 0.0), 10.0, vec2(value, value)),
    ];
    let values = [f32::NAN, f32::INFINITY, f32::MIN, -1.0, 0.0, 1e-45, 1e-22, 1e-9, 1e5, 1e15, f32::MAX];
    let changes = || fields.into_iter().flat_map(|field| values.map(|value| (field, value)));
    let mut renderer = window();
    for (shape, (first, first_value)) in SHAPES.into_iter().flat_map(|shape| changes().map(move |one| (shape, one))) {
        for (second, second_value) in changes() {
            let mut item = item(shape, 2.0, 1.0);
            first(&mut item, first_value);
            second(&mut item, second_value);
            for mesh in window_meshes(&[(item, "a")], &mut renderer, 1.0) {
                assert!(mesh.is_valid() && mesh.vertices.len() < 5000, "{item:?}");
                assert!(mesh.vertices.iter().all(|vertex| vertex.pos.is_finite() && vertex.uv.is_finite()), "{item:?}");
            }
        }
    }
}

#[test]
fn an_empty_picture_is_no_error() {
    let list = list(&[(item(Shape::RECTANGLE, 1.0, 1.0), "")]);
    assert_eq!(screenshot(&list, [0, 7], BLACK, &mut |_| None).dimensions(), (0, 7));
}
