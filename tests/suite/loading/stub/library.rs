//! A plugin without components, written straight against the ABI so that it builds in a moment. `STUB` is its version, or
//! how it fails.

#[repr(C)]
struct Table {
    size: usize,
    version: u32,
    host_size: usize,
    info: [usize; 2],
    components_and_extensions: [usize; 4],
}

const INFO: &str = concat!(
    r#"{"id": "drums", "name": "Drums", "input_actions": [{"name": "Kick", "controls": ["K"]}], "version": ""#,
    env!("STUB"),
    r#""}"#
);

#[unsafe(no_mangle)]
extern "C" fn beatwright_plugin_drums() -> *const Table {
    if let Some(path) = std::env::var_os("STUB_LOG") {
        let runs = std::fs::read_to_string(&path).unwrap_or_default();
        std::fs::write(path, runs + "ran\n").unwrap();
    }
    let version = match env!("STUB") {
        "crash" => panic!("the skin is torn"),
        "hang" => loop {
            std::thread::park();
        },
        "future" => 99,
        _ => 1,
    };
    let (info, nowhere) = ([INFO.as_ptr() as usize, INFO.len()], align_of::<usize>());
    let components_and_extensions = [nowhere, 0, nowhere, 0];
    Box::leak(Box::new(Table { size: size_of::<Table>(), version, host_size: 0, info, components_and_extensions }))
}
