"""The compiled searches. They see arrays of numbers, and know no file or name."""
