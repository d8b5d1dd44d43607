extends Node2D

var speed = 1.0
var angle = 0.0
var laps = 0
var clock

func version():
	return 0

func _physics_process(delta):
	angle += speed * delta
	var beat = clock.beats
	var radius = 2.0 + (beat - floor(beat)) * 0.5
	position = Vector2(cos(angle) * radius, sin(angle) * radius)
	if angle > 6.25:
		angle -= 6.25
		laps += 1
