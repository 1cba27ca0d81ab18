"""`remeld engine`: the library over JSON-RPC 2.0, one message a line."""
