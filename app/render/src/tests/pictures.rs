use resvg::usvg::Tree;

use super::*;

fn drawing() -> Asset {
    let text = r#"<svg xmlns="http://www.w3.org/2000/svg" width="4" height="4"><rect width="2" height="4"/></svg>"#;
    Asset::Drawing(Arc::new(Tree::from_str(text, &Default::default(), &Default::default()).unwrap()), 8192)
}

/// How many pixels wide the texture of an image so many units wide is.
fn texture_width(renderer: &mut Renderer, asset: &Asset, width: f32) -> usize {
    let meshes = meshes_with(&[(item(Shape::IMAGE, width, width), "a")], renderer, 1.0, asset);
    renderer.texture(meshes[0].texture_id).unwrap().image.width()
}

#[test]
fn a_pulsing_drawing_is_drawn_once_and_one_that_has_come_to_rest_exactly() {
    let (mut renderer, asset) = (window(), drawing());
    for frame in 0..100 {
        assert_eq!(texture_width(&mut renderer, &asset, 5.0 + 0.05 * (frame % 10) as f32), 100);
    }
    assert!(!renderer.is_settled());
    let widths: Vec<_> = (0..12).map(|_| texture_width(&mut renderer, &asset, 5.3)).collect();
    assert_eq!((widths[0], widths[11], renderer.is_settled()), (100, 106, true));
}

#[test]
fn a_large_drawing_holds_no_frame_up_and_is_sharp_once_its_job_is_over() {
    let (mut renderer, asset) = (window(), drawing());
    let widths = [50.0, 50.0, 100.0, 100.0, 900.0, 900.0].map(|width| texture_width(&mut renderer, &asset, width));
    assert_eq!((widths, renderer.is_settled()), ([316, 1000, 1000, 2000, 2000, 4096], true));
}

#[test]
fn a_large_image_shown_small_is_averaged_rather_than_sampled() {
    let stripes = RgbaImage::from_fn(999, 999, |x, _| [if x % 3 == 0 { 255 } else { 0 }, 0, 0, 255].into());
    let asset = Asset::Pixels(Arc::new(stripes));
    let picture =
        screenshot(&list(&[(item(Shape::IMAGE, 2.0, 2.0), "a")]), [320, 180], BLACK, &mut |_| Some(asset.clone()));
    (142..178).for_each(|x| assert_near(picture[(x, 90)][0].into(), 85.0, 12.0));
}

#[test]
fn a_new_version_of_a_file_replaces_its_textures() {
    let mut renderer = window();
    let [old, new] = [drawing(), drawing()]
        .map(|asset| meshes_with(&[(item(Shape::IMAGE, 1.0, 1.0), "a")], &mut renderer, 1.0, &asset)[0].texture_id);
    assert_eq!([old, new].map(|id| renderer.texture(id).is_some()), [false, true]);
}

#[test]
fn the_oldest_of_large_pictures_that_are_no_longer_shown_is_dropped_to_make_room() {
    let (mut renderer, asset) = (window(), drawing());
    let mut show = |width: f32, frames: usize| {
        let mut shown = || meshes_with(&[(item(Shape::IMAGE, width, width), "a")], &mut renderer, 1.0, &asset);
        (0..frames).map(|_| shown()[0].texture_id).last().unwrap()
    };
    // 64 MiB, 16 MiB and a small one.
    let textures = [show(900.0, 3), show(100.0, 3), show(1.0, 130)];
    assert_eq!(textures.map(|id| renderer.texture(id).is_some()), [false, true, true]);
}
