//! Which of many things have to be looked at on a beat. Those that are waiting cost nothing until their turn.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

#[derive(Default)]
pub struct Agenda {
    /// The beat that it was last at.
    beat: Option<f64>,
    /// Those that change all the time.
    running: Vec<usize>,
    /// The others, by the bits of the beat on which each next changes. No beat is negative, so those are in order.
    waiting: BinaryHeap<Reverse<(u64, usize)>>,
}

impl Agenda {
    /// Visits, in order, those of so many things that may differ from when it was last called. `visit` gives the beat
    /// until which one holds. Going back visits them all.
    pub fn go_to(&mut self, beat: f64, count: usize, mut visit: impl FnMut(usize) -> f64) {
        match self.beat.replace(beat) {
            Some(before) if before == beat => return,
            Some(before) if before < beat => {
                let before = self.running.len();
                while let Some(&Reverse((_, due))) = self.waiting.peek().filter(|next| next.0.0 <= beat.to_bits()) {
                    self.waiting.pop();
                    self.running.push(due);
                }
                if self.running.len() > before {
                    self.running.sort();
                }
            }
            _ => {
                self.waiting.clear();
                self.running = (0..count).collect();
            }
        }
        self.running.retain(|&position| {
            let until = visit(position);
            self.waiting.extend((beat < until && until.is_finite()).then_some(Reverse((until.to_bits(), position))));
            until <= beat
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_is_running_or_due_is_visited() {
        let (spans, mut agenda) = ([2.0..4.0, 8.0..8.0, 3.0..9.0], Agenda::default());
        let mut visited = |beat: f64| {
            let mut visited = Vec::new();
            agenda.go_to(beat, spans.len(), |position| {
                visited.push(position);
                let span = &spans[position];
                if beat >= span.end { f64::INFINITY } else { span.start.max(beat) }
            });
            visited
        };
        let visits = [0.0, 1.0, 3.0, 3.0, 5.0, 6.0, 20.0, 21.0, 1.0].map(&mut visited);
        let all = vec![0, 1, 2];
        assert_eq!(visits, [all.clone(), vec![], vec![0, 2], vec![], vec![0, 2], vec![2], vec![1, 2], vec![], all]);
    }
}
