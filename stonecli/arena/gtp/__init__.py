"""The Go Text Protocol, version 2: answering as an engine, and driving another one."""
