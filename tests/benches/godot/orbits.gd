# Times the physics steps of ENTITIES nodes that run orbit.gd, then reloading that script, and
# writes godot.json.
extends SceneTree

var first = Stamp.new()
var last = Stamp.new()
var orbit = GDScript.new()
var source = load("res://orbit.gd").source_code

class Stamp extends Node:
	var beats = 0.0
	var stamps = []

	func _physics_process(delta):
		beats += delta * 2.0
		stamps.append(OS.get_ticks_usec())

func _initialize():
	orbit.source_code = source
	orbit.reload()
	root.add_child(first)
	for _index in int(OS.get_environment("ENTITIES")):
		var node = orbit.new()
		node.clock = first
		root.add_child(node)
	root.add_child(last)

func reload(version):
	var start = OS.get_ticks_usec()
	orbit.source_code = source.replace("return 0", "return %d" % version)
	orbit.reload(true)
	var is_new = root.get_child(1).version() == version
	return (OS.get_ticks_usec() - start) / 1e6 if is_new else null

func _idle(_delta):
	if last.stamps.size() < int(OS.get_environment("STEPS")):
		return
	var result = { "steps": [], "reloads": [], "angle": root.get_child(1).angle }
	for index in last.stamps.size():
		result.steps.append((last.stamps[index] - first.stamps[index]) / 1e6)
	for version in range(1, 21):
		result.reloads.append(reload(version))
	var file = File.new()
	file.open(OS.get_environment("RESULT"), File.WRITE)
	file.store_string(to_json(result))
	file.close()
	quit()
