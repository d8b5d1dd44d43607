# Plays song.wav from the home folder, and times each key press in the two ways that Godot's
# manual gives for rhythm games. The times are written to godot.json when the window closes.
extends AudioStreamPlayer

const WAV_HEADER_BYTES: int = 44
const RATE: int = 48000

var _home: String = OS.get_environment("HOME")
var _first_heard: float = 0.0
var _by_system_clock: Array = []
var _by_audio_clock: Array = []


func _ready() -> void:
	var file: File = _open("song.wav", File.READ)
	file.seek(WAV_HEADER_BYTES)
	var song: AudioStreamSample = AudioStreamSample.new()
	song.format = AudioStreamSample.FORMAT_16_BITS
	song.mix_rate = RATE
	song.data = file.get_buffer(file.get_len() - WAV_HEADER_BYTES)
	stream = song
	_first_heard = _now() + AudioServer.get_time_to_next_mix() + AudioServer.get_output_latency()
	play()


func _input(event: InputEvent) -> void:
	if event is InputEventKey and event.is_pressed() and not event.is_echo():
		var mixed: float = get_playback_position() + AudioServer.get_time_since_last_mix()
		_by_audio_clock.append(mixed - AudioServer.get_output_latency())
		_by_system_clock.append(_now() - _first_heard)


func _exit_tree() -> void:
	var file: File = _open("godot.json", File.WRITE)
	file.store_string(to_json({"system": _by_system_clock, "audio": _by_audio_clock}))
	file.close()


func _open(file_name: String, mode: int) -> File:
	var file: File = File.new()
	if file.open(_home.plus_file(file_name), mode) != OK:
		push_error("cannot open " + file_name)
	return file


func _now() -> float:
	return OS.get_ticks_usec() / 1000000.0
