// Gives the colour at each place of the image, from 0, 0 at its top left to 1, 1 at its bottom right.
vec4 effect(vec2 place) {
    place.x += 0.03 * sin(place.y * 20.0 + time * 6.0);
    return image(place);
}
