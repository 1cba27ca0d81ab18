// Unpacks raw LZMA, as ../inline.py writes it. Browsers offer only gzip, which would make the download a third larger.

// Where each table of chances begins. inline.py packs with three bits of context, and none of position.
const [IS_MATCH, IS_REPEAT, IS_OLDER, IS_LONG] = [0, 12, 24, 60];
const [SLOTS, NEAR, ALIGNED, LENGTHS, REPEAT_LENGTHS, LITERALS] = [72, 328, 456, 472, 746, 1020];

export function unpacked(packed: Uint8Array, size: number): Uint8Array<ArrayBuffer> {
  const bytes = new Uint8Array(size);
  const chances = new Uint16Array(LITERALS + 8 * 0x300).fill(1024);
  // The range decoder's width, its place within that, and the next byte to read.
  const decoder = Uint32Array.of(0xffffffff, new DataView(packed.buffer, packed.byteOffset).getUint32(1), 5);

  function narrow(bound: number): number {
    const isOne = decoder[1] >= bound;
    decoder[0] = isOne ? decoder[0] - bound : bound;
    if (isOne) decoder[1] -= bound;
    return +isOne;
  }

  function refill(): void {
    if (decoder[0] >= 1 << 24) return;
    decoder[0] <<= 8;
    decoder[1] = (decoder[1] << 8) | packed[decoder[2]++];
  }

  function bit(at: number): number {
    const found = narrow(Math.imul(decoder[0] >>> 11, chances[at]) >>> 0);
    chances[at] += found ? -(chances[at] >> 5) : (2048 - chances[at]) >> 5;
    refill();
    return found;
  }

  function evenBit(): number {
    const half = decoder[0] >>> 1;
    const found = narrow(half);
    decoder[0] = half;
    refill();
    return found;
  }

  function highFirst(table: number, count: number): number {
    let node = 1;
    while (node < 1 << count) node = 2 * node + bit(table + node);
    return node - (1 << count);
  }

  function lowFirst(table: number, count: number): number {
    let value = 0;
    for (let place = 0, node = 1; place < count; place++) {
      node = 2 * node + bit(table + node);
      value |= (node & 1) << place;
    }
    return value;
  }

  /** `expected` is the byte that the last match would have gone on with, or -1 after a literal. */
  function literal(table: number, expected: number): number {
    let node = 1;
    for (let place = 7, agrees = expected >= 0; place >= 0; place--) {
      const guess = (expected >> place) & 1;
      node = 2 * node + bit(table + node + (agrees ? (1 + guess) << 8 : 0));
      agrees &&= (node & 1) === guess;
    }
    return node;
  }

  function length(table: number): number {
    if (!bit(table)) return 2 + highFirst(table + 2, 3);
    return bit(table + 1) ? 18 + highFirst(table + 18, 8) : 10 + highFirst(table + 10, 3);
  }

  function distance(count: number): number {
    const slot = highFirst(SLOTS + 64 * Math.min(count - 2, 3), 6);
    if (slot < 4) return slot;
    const lowBits = (slot >> 1) - 1;
    let found = (2 | (slot & 1)) << lowBits;
    if (slot < 14) return found + lowFirst(NEAR + found - slot, lowBits);
    for (let place = lowBits - 1; place >= 4; place--) found += evenBit() << place;
    return found + lowFirst(ALIGNED, 4);
  }

  // The last four distances, less one. `state` sums up the last few steps, and is under 7 after a literal.
  const recent = [0, 0, 0, 0];
  for (let at = 0, state = 0; at < size; ) {
    if (!bit(IS_MATCH + state)) {
      const table = LITERALS + 0x300 * (at && bytes[at - 1] >> 5);
      bytes[at] = literal(table, state < 7 ? -1 : bytes[at - recent[0] - 1]);
      at += 1;
      state = Math.max(0, state - (state < 10 ? 3 : 6));
      continue;
    }
    let [count, age] = [1, 0];
    if (bit(IS_REPEAT + state)) {
      while (age < 3 && bit(IS_OLDER + 12 * age + state)) age += 1;
      if (age > 0 || bit(IS_LONG + state)) count = length(REPEAT_LENGTHS);
      state = state >= 7 ? 11 : count > 1 ? 8 : 9;
    } else {
      count = length(LENGTHS);
      age = 3;
      recent[age] = distance(count);
      state = state >= 7 ? 10 : 7;
    }
    const back = recent[age];
    for (; age > 0; age--) recent[age] = recent[age - 1];
    recent[0] = back;
    for (const end = at + count; at < end; at++) bytes[at] = bytes[at - back - 1];
  }
  return bytes;
}
