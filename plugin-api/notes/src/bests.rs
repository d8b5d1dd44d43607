//! How songs are named, and where their best scores are kept. A genre writes them and a song select reads them.

/// A song's title: its file's name without the ending.
pub fn title_of(path: &str) -> &str {
    std::path::Path::new(path).file_stem().and_then(|stem| stem.to_str()).unwrap_or("")
}

/// Where in the save data a best score and its grade are.
pub struct BestKeys {
    /// The score's key.
    pub score: String,
    /// The grade's.
    pub grade: String,
}

impl BestKeys {
    /// `None` without a `prefix`, which keeps no bests. The difficulty is as the chart spells it.
    pub fn new(prefix: &str, chart: &str, difficulty: &str) -> Option<Self> {
        let named: Vec<_> = [prefix, chart, difficulty].into_iter().filter(|part| !part.is_empty()).collect();
        let score = named.join(".");
        (!prefix.is_empty()).then(|| Self { grade: format!("{score}.Grade"), score })
    }
}
