// Arrays of f32, given by their addresses. An address of 0 means that the array is absent.

export function item(array: usize, index: i32): usize {
  return array + ((index as usize) << 2);
}

export function get(array: usize, index: i32): f32 {
  return load<f32>(item(array, index));
}

export function set(array: usize, index: i32, value: f32): void {
  store<f32>(item(array, index), value);
}

export function sumLanes(four: v128): f32 {
  const two = f32x4.add(four, f32x4.shuffle(four, four, 2, 3, 0, 1));
  return f32x4.extract_lane(two, 0) + f32x4.extract_lane(two, 1);
}

export function dot(a: usize, b: usize, length: i32): f32 {
  let sums = f32x4.splat(0);
  let i = 0;
  for (; i + 4 <= length; i += 4) {
    sums = f32x4.add(sums, f32x4.mul(v128.load(item(a, i)), v128.load(item(b, i))));
  }
  let total = sumLanes(sums);
  for (; i < length; i++) total += get(a, i) * get(b, i);
  return total;
}

/** target += share * source */
export function addScaled(target: usize, source: usize, share: f32, length: i32): void {
  const shares = f32x4.splat(share);
  let i = 0;
  for (; i + 4 <= length; i += 4) {
    const scaled = f32x4.mul(shares, v128.load(item(source, i)));
    v128.store(item(target, i), f32x4.add(v128.load(item(target, i)), scaled));
  }
  for (; i < length; i++) set(target, i, get(target, i) + share * get(source, i));
}
