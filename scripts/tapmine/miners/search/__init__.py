"""What the families of miners share: the driver of a resumable search, and the filter for maximal sets."""
