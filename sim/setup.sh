#!/bin/sh
# Installs the Debian packages that the given make goals need. With no goal, those to build and run.
set -eu

packages="gcc libc6-dev make pkg-config libhdf5-dev libyaml-dev libdeflate-dev libxxhash-dev librandom123-dev
    gnuplot-nox fontconfig fonts-dejavu-core"
for goal in "$@"; do
    case $goal in
    test) packages="$packages g++ libcriterion-dev libopenmpi-dev openmpi-bin hdf5-tools groff-base python3
        python3-xarray python3-netcdf4 python3-h5netcdf chromium chromium-driver python3-selenium" ;;
    test-install) packages="$packages g++ git man-db" ;;
    lint) packages="$packages clang-format clang-tidy libomp-dev libcriterion-dev flake8 mypy" ;;
    format) packages="$packages clang-format" ;;
    bench) packages="$packages python3 python3-numpy" ;;
    fuzz*) packages="$packages clang libclang-rt-dev libomp-dev" ;;
    esac
done

if ! command -v apt-get >/dev/null || ! command -v dpkg-query >/dev/null; then
    echo "This is not Debian, so nothing was installed. Get your system's equivalents of these packages:" >&2
    # shellcheck disable=SC2086
    printf '  %s\n' $packages | sort -u >&2
    exit 0
fi

missing=
for package in $packages; do
    dpkg-query -W -f '${Status}' "$package" 2>/dev/null | grep -q 'ok installed' || missing="$missing $package"
done
[ -n "$missing" ] || exit 0

as_root=
if [ "$(id -u)" != 0 ]; then
    if ! command -v sudo >/dev/null; then
        echo "Installing needs root, and there is no sudo here. As root, run: apt-get install$missing" >&2
        exit 1
    fi
    as_root=sudo
fi
echo "Installing:$missing"
$as_root apt-get update -qq
# shellcheck disable=SC2086
$as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $missing
