//! `#RANDOM` and `#SWITCH`. A chart has to be the same each time, so every draw gives 1.

use crate::Remarks;

struct Block {
    is_switch: bool,
    value: u64,
    /// Whether the block as a whole is in a branch that is taken.
    is_reached: bool,
    /// Inside an `#IF` or a `#SWITCH`, whether its lines count.
    branch: Option<bool>,
    has_matched: bool,
}

#[derive(Default)]
pub(super) struct Branches(Vec<Block>);

impl Branches {
    /// Whether the lines here count.
    pub fn is_taken(&self) -> bool {
        self.0.last().is_none_or(|block| block.is_reached && block.branch != Some(false))
    }

    /// Follows a command, and says whether it was one of those that steer.
    pub fn steer(&mut self, line: usize, command: &str, argument: &str, remarks: &mut Remarks) -> bool {
        let given = argument.parse().unwrap_or(0);
        match command {
            "RANDOM" | "RONDAM" | "SWITCH" => {
                remarks.add(line, "a choice by #RANDOM or #SWITCH always takes branch 1");
                self.open(command == "SWITCH", 1);
            }
            "SETRANDOM" | "SETSWITCH" => self.open(command == "SETSWITCH", given),
            "ENDRANDOM" => drop(self.0.pop_if(|block| !block.is_switch)),
            "ENDSW" => {
                self.close_finished();
                self.0.pop();
            }
            "IF" => self.choose(|block| {
                block.has_matched = false;
                block.value == given
            }),
            "ELSEIF" | "ELSE" => {
                self.close_finished();
                self.choose(|block| !block.has_matched && (command == "ELSE" || block.value == given));
            }
            "ENDIF" | "END" | "IFEND" => {
                self.close_finished();
                self.0.last_mut().filter(|block| !block.is_switch).into_iter().for_each(|block| block.branch = None);
            }
            "CASE" | "DEF" => {
                self.close_finished();
                let is_met = |block: &Block| !block.has_matched && (command == "DEF" || block.value == given);
                self.choose(|block| block.branch == Some(true) || is_met(block));
            }
            "SKIP" if self.is_taken() => self
                .0
                .iter_mut()
                .rfind(|block| block.is_switch)
                .into_iter()
                .for_each(|block| block.branch = Some(false)),
            "SKIP" => {}
            _ => return false,
        }
        true
    }

    fn open(&mut self, is_switch: bool, value: u64) {
        self.close_finished();
        let (is_reached, branch) = (self.is_taken(), is_switch.then_some(false));
        self.0.push(Block { is_switch, value, is_reached, branch, has_matched: false });
    }

    /// `#ENDRANDOM` is optional, so a block that is outside all its branches ends with the next thing around it.
    fn close_finished(&mut self) {
        self.0.pop_if(|block| block.branch.is_none());
    }

    fn choose(&mut self, is_taken: impl FnOnce(&mut Block) -> bool) {
        if let Some(block) = self.0.last_mut() {
            let is_taken = is_taken(block);
            (block.branch, block.has_matched) = (Some(is_taken), block.has_matched || is_taken);
        }
    }
}
