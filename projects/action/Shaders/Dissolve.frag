// Burns a picture away in small squares, as values.x goes from 0 to 1.
vec4 effect(vec2 place) {
    vec2 square = floor(place * vec2(50.0, 40.0));
    float lasts = fract(sin(dot(square, vec2(41.7, 17.3))) * 937.13);
    vec4 color = image(place);
    float ember = step(lasts, values.x * 1.25);
    return vec4(mix(color.rgb, vec3(1.0, 0.8, 0.4), ember), color.a * step(values.x, lasts));
}
