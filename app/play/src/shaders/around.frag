precision highp float;

uniform sampler2D bw_texture;
uniform vec4 bw_region;
uniform vec4 bw_tint;
uniform vec2 pixel;
uniform vec4 values;
uniform float time;
in vec2 bw_place;
out vec4 bw_color;

vec4 image(vec2 place) {
    // One frame of a sheet must not take in the edge of the next.
    vec4 color = texture(bw_texture, mix(bw_region.xy, bw_region.zw, clamp(place, pixel / 2.0, 1.0 - pixel / 2.0)));
    bool is_inside = place == clamp(place, 0.0, 1.0);
    return is_inside && color.a > 0.0 ? vec4(color.rgb / color.a, color.a) : vec4(0.0);
}

vec4 effect(vec2 place);

void main() {
    vec4 color = clamp(effect(bw_place), 0.0, 1.0);
    bw_color = vec4(color.rgb * color.a, color.a) * bw_tint;
}
