"""The formats that records come in: telling them apart, reading, writing and converting them."""
