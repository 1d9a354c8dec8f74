"""What any layer needs in order to run: arrays, compiling, threads, progress and timing."""
