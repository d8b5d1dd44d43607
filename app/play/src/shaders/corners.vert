uniform vec2 bw_corners[4];
out vec2 bw_place;

void main() {
    bw_place = vec2(gl_VertexID & 1, gl_VertexID >> 1);
    gl_Position = vec4(bw_corners[gl_VertexID], 0.0, 1.0);
}
