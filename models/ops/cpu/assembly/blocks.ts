// Rotary attention's two products: 16-bit queries with keys, and 16-bit weights with values.

import { item, setFour } from './floats';
import { BLOCK } from './rotary-cache';

function addDot(sums: v128, rows: v128, x: v128): v128 {
  return i32x4.add(sums, i32x4.dot_i16x8_s(rows, x));
}

/** Adds to 16 sums the products of `x` with a block [pairs, 16, 2]. */
// prettier-ignore
export function addProducts(sums: usize, block: usize, x: usize, pairs: i32): void {
  let a = v128.load(sums), b = v128.load(sums, 16), c = v128.load(sums, 32), d = v128.load(sums, 48);
  for (const end = item(x, pairs); x < end; x += 4, block += 64) {
    const pair = v128.load32_splat(x);
    a = addDot(a, v128.load(block), pair); b = addDot(b, v128.load(block, 16), pair);
    c = addDot(c, v128.load(block, 32), pair); d = addDot(d, v128.load(block, 48), pair);
  }
  v128.store(sums, a); v128.store(sums, b, 16); v128.store(sums, c, 32); v128.store(sums, d, 48);
}

/** Sets 16 sums to those products, and 16 more for the second query, whose scratch is `apart` on. */
// prettier-ignore
function setProductsOfTwo(sums: usize, block: usize, x: usize, pairs: i32, apart: usize): void {
  let a = i32x4.splat(0), b = a, c = a, d = a, e = a, f = a, g = a, h = a;
  for (let y = x + apart, end = item(x, pairs); x < end; x += 4, y += 4, block += 64) {
    const first = v128.load32_splat(x), second = v128.load32_splat(y);
    let rows = v128.load(block); a = addDot(a, rows, first); e = addDot(e, rows, second);
    rows = v128.load(block, 16); b = addDot(b, rows, first); f = addDot(f, rows, second);
    rows = v128.load(block, 32); c = addDot(c, rows, first); g = addDot(g, rows, second);
    rows = v128.load(block, 48); d = addDot(d, rows, first); h = addDot(h, rows, second);
  }
  v128.store(sums, a); v128.store(sums, b, 16); v128.store(sums, c, 32); v128.store(sums, d, 48);
  sums += apart;
  v128.store(sums, e); v128.store(sums, f, 16); v128.store(sums, g, 32); v128.store(sums, h, 48);
}

/** With `apart` at 0 there is one query. */
export function setProducts(sums: usize, block: usize, x: usize, pairs: i32, apart: usize): void {
  if (apart) return setProductsOfTwo(sums, block, x, pairs, apart);
  for (let i = 0; i < BLOCK; i += 4) setFour(sums, i, i32x4.splat(0));
  addProducts(sums, block, x, pairs);
}
