// `make js` writes inline.js with ../inline.py.

export declare const GZIPPED_BASE64: string;
