// Of two errors, the larger one with its sign, and the worse kind.
vec2 worse(vec2 first, vec2 second) {
  return vec2(abs(second.x) > abs(first.x) ? second.x : first.x, max(first.y, second.y));
}
