// `make js` writes inline.js with ../inline.py.

export declare const SIZE: number;
export declare const PACKED_BASE64: string;
