//! A library that cannot be used is refused with the reason.

use beatwright_platform::libraries::{Header, this_platform};

use super::*;

#[test]
fn each_bad_library_is_named_with_its_reason() {
    let (shell, good) = (Shell::new(&[], ""), stub("1.0.0"));
    let mut stranger = good.clone();
    let entries: Vec<_> = (0..good.len()).filter(|&at| good[at..].starts_with(b"beatwright_plugin_")).collect();
    entries.into_iter().for_each(|at| stranger[at] = b'x');
    let pointer = b"version https://git-lfs.github.com/spec/v1\n".to_vec();
    let cases = [
        ("half", good[..good.len() / 2].to_vec(), "cut short"),
        ("empty", Vec::new(), "cut short"),
        ("blank", vec![0; good.len()], "cut short"),
        ("text", b"<html>Not found</html>".to_vec(), "not a library"),
        ("pointer", pointer, "Git LFS"),
        ("stranger", stranger, "no Beatwright plugin"),
        ("future", stub("future"), "built for plugin API 99"),
        ("crash", stub("crash"), "the skin is torn"),
    ];
    cases.iter().for_each(|(name, bytes, _)| shell.write(&own(name), bytes));
    let registry = trusting(&shell).registry();
    for (name, _, reason) in cases {
        let problem = registry.find_found(name).unwrap().problem().unwrap();
        assert!(
            problem.is_error() && problem.text.contains(&file_of(name)) && problem.text.contains(reason),
            "{problem}"
        );
    }
    assert_eq!(registry.plugins().len(), 1);
}

#[test]
fn one_that_hangs_is_given_up_on() {
    let shell = Shell::new(&[], "");
    shell.write(&own("drums"), stub("hang"));
    let plugins =
        Plugins::load(Search { trusts_project: true, patience: Duration::from_millis(200), ..search(&shell) });
    assert!(problems(&plugins.registry()).contains("it hangs"));
}

/// The stub, said to be for a processor that no test runs on.
#[cfg(target_os = "linux")]
pub fn foreign() -> Vec<u8> {
    const MACHINE: usize = 18;
    const S390: u8 = 22;
    let mut library = stub("1.0.0");
    library[MACHINE] = S390;
    library
}

#[cfg(target_os = "linux")]
#[test]
fn another_platforms_is_refused_unless_this_ones_is_beside_it() {
    let shell = Shell::new(&[], "");
    shell.write("game/Plugins/drums.dll", foreign());
    let expected = format!("it was built for linux-s390x, and this is {}", this_platform());
    assert!(problems(&trusting(&shell).registry()).contains(&expected));
    shell.write(&own("drums"), stub("1.0.0"));
    assert_eq!(statuses(&trusting(&shell).registry()), ["Running"]);
}

#[test]
fn a_library_cut_anywhere_is_refused_from_its_header() {
    let (shell, good, mut random) = (Shell::new(&[], ""), stub("1.0.0"), fastrand::Rng::with_seed(3));
    let lengths = (0..100).map(|_| random.usize(..good.len())).chain([1, 16, 64, good.len() - 1]);
    for length in lengths {
        std::fs::write(shell.path("cut"), &good[..length]).unwrap();
        assert!(Header::read(&shell.path("cut")).is_err(), "{length} of {}", good.len());
    }
}
