# The few commands of the manual that need the network, a cluster or minutes, and what runs in their place.
# BUNDLE is the checkout, and EXAMPLE a folder in which the example has run.

make() {
    command make --dry-run --directory "$BUNDLE" "$@" > /dev/null
    if [[ $1 == run ]]; then cp -r "$EXAMPLE/results" .; fi
}

tapmine() {  # tests/workflow runs a small thesis, and tests/deployment a real Slurm
    if [[ $* =~ ^run.*(thesis|runtimes|slurm) ]]; then
        command tapmine "$@" --dry-run > /dev/null
    else
        command tapmine "$@"
    fi
}

source() { [[ $1 == .venv/bin/activate ]]; }

# An install is only checked for the files that it names. tests/deployment installs the wheel.
installing() {
    for word in "$@"; do
        if [[ $word =~ \.(yml|lock)$ ]]; then test -f "$BUNDLE/$word"; fi
    done
}
micromamba() { installing "$@"; }
pip() { installing "$@"; }
