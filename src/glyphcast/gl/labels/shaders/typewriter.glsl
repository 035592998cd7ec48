// A fragment hook. The text is whole after three quarters of the period.
uniform float period, letters;
vec4 paint(vec4 color) {
    return float(letter) < letters * time / (0.75 * period) ? color : vec4(0.0);
}
