mod playing;
mod tja;
