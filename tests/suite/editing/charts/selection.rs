//! Several notes at once, and bookmarks.

use beatwright_session::Request;
use beatwright_session::panels::PanelKind::Chart;

use super::*;

fn phrase() -> Studio {
    charting(&["Beat = 4, Lane = 1", "Beat = 5, Lane = 2, Hold = 1", "Beat = 6.1, Lane = 4", "Beat = 8, Lane = 3"])
}

#[test]
fn boxes_add_and_toggle_and_a_range_leaves_out_its_end() {
    let mut studio = phrase();
    let mut select = |command, arguments: &[_]| {
        studio.run(command, arguments);
        studio.workspace().selected_notes().iter().map(|note| note.placed.lane).collect::<Vec<_>>()
    };
    assert_eq!(select("Chart.Select", &[("from", "5"), ("until", "8"), ("last_lane", "3")]), [2, 3]);
    assert_eq!(select("Chart.Select", &[("until", "4"), ("mode", "add")]), [1, 2, 3]);
    assert_eq!(select("Chart.Select", &[("first_lane", "3"), ("mode", "toggle")]), [1, 2, 4]);
    assert_eq!(select("Chart.SelectRange", &[("from", "8"), ("until", "5")]), [2, 4]);
    assert_eq!(select("Chart.Deselect", &[]), [0; 0]);
}

#[test]
fn a_selection_is_mirrored_shifted_stretched_and_re_snapped() {
    let mut studio = phrase();
    studio.run("Chart.SelectRange", &[("from", "4"), ("until", "8")]);
    let steps: [(_, &[_], _); 6] = [
        ("Chart.Mirror", &[], "4:4 5:3+1 6.1:1 8:3"),
        ("Chart.Resnap", &[], "4:4 5:3+1 6:1 8:3"),
        ("Chart.Shift", &[("beats", "-1")], "3:4 4:3+1 5:1 8:3"),
        ("Chart.Stretch", &[("factor", "1.5")], "3:4 4.5:3+1.5 6:1 8:3"),
        ("Chart.StretchTwoThirds", &[], "3:4 4:3+1 5:1 8:3"),
        ("Chart.Lengthen", &[("beats", "-0.5")], "3:4 4:3+0.5 5:1 8:3"),
    ];
    for (command, arguments, expected) in steps {
        studio.run(command, arguments);
        assert_eq!([notes(&studio), studio.shows(Chart, "Selected")], [expected, "3"], "{command}");
    }
    for (name, value) in [("lanes", "1"), ("lanes", "-1"), ("beats", "-3.5")] {
        studio.refused("Chart.Shift", &[(name, value)]);
    }
    studio.refused("Chart.Stretch", &[("factor", "0")]);
}

#[test]
fn notes_are_cut_and_pasted_between_difficulties_and_as_text() {
    let mut studio = phrase();
    set(&mut studio, "Difficulty", "Normal");
    studio.run("Chart.Select", &[("until", "5")]);
    studio.run("Chart.Cut", &[]);
    let Some(Request::Copy(text)) = studio.session.take_requests().pop() else { panic!("nothing was copied") };
    assert_eq!((&*text, &*notes(&studio)), ("Beat\tLane\tHold\n0\t1\t\n1\t2\t1\n", "6.1:4 8:3"));
    set(&mut studio, "Difficulty", "Hard");
    set(&mut studio, "Playhead", "12");
    studio.run("Chart.Paste", &[]);
    assert_eq!(notes(&studio), "4:1 5:2+1 6.1:4 8:3 12:1 13:2+1");

    let mut other = charting(&[]);
    other.run("Chart.Paste", &[("text", &text)]);
    set(&mut other, "Playhead", "3");
    other.run("Chart.Paste", &[("text", "7 4")]);
    assert_eq!([notes(&other), other.shows(Chart, "Message")], ["0:1 1:2+1 3:4", "Pasted 1 note at beat 3"]);
    assert!(other.refused("Chart.Paste", &[("text", "1 1\nsoon 2")]).starts_with("line 2"));
    assert!(other.refused("Chart.Paste", &[("text", "1 9")]).contains("no lane 9"));
}

#[test]
fn bookmarks_are_named_travelled_between_and_saved_beside_the_chart() {
    let files = files(&[], "");
    let mut studio = open(files.clone());
    studio.run("Chart.Bookmark", &[("beat", "16"), ("name", "サビ \"1\"")]);
    studio.run("Chart.Bookmark", &[("beat", "8")]);
    studio.run("Chart.Bookmark", &[("beat", "4")]);
    studio.run("Chart.Bookmark", &[("beat", "4"), ("name", "Verse")]);
    studio.run("Chart.NextBookmark", &[]);
    studio.run("Chart.NextBookmark", &[]);
    studio.run("Chart.Bookmark", &[]);
    for (command, beat) in [("Chart.NextBookmark", "16"), ("Chart.NextBookmark", "16"), ("Chart.PreviousBookmark", "4")]
    {
        studio.run(command, &[]);
        assert_eq!(studio.shows(Chart, "Playhead"), beat);
    }
    studio.refused("Chart.Bookmark", &[("beat", "-1")]);
    let reopened = open(files);
    assert_eq!(reopened.lines(Chart, "Bookmarks"), ["beat 4: Verse", "beat 16: サビ \"1\""]);
    assert_eq!(reopened.workspace().charts().collect::<Vec<_>>(), [CHART]);
}
