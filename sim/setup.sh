#!/bin/sh
# Installs the packages that the given make goals need: Debian's, or Homebrew's on a Mac. With no goal, those to
# build and run. What Debian lacks comes from conda-forge, into the folder TOOLS.
set -eu
tools=${TOOLS:-build/tools}

packages="gcc libc6-dev make pkg-config libhdf5-dev libyaml-dev libdeflate-dev libxxhash-dev gnuplot-nox fontconfig
    fonts-dejavu-core libminizip-dev libexpat1-dev"
# Debian's npm cannot be installed beside a Node.js from elsewhere, which brings its own.
node=$(command -v npm >/dev/null || echo nodejs npm ca-certificates)
wants_workbench=
for goal in "$@"; do
    case $goal in demo | workbench | test | test-firefox | bench | check-arm) wants_workbench=yes ;; esac
done
[ "${WORKBENCH:-1}" = 1 ] || wants_workbench=
for goal in "$@"; do
    case $goal in
    test) packages="$packages g++ libcriterion-dev libopenmpi-dev openmpi-bin hdf5-tools groff-base python3
        python3-xarray python3-netcdf4 python3-h5netcdf python3-openpyxl chromium chromium-driver python3-selenium" ;;
    test-firefox) packages="$packages firefox-esr python3-selenium" ;;
    test-install) packages="$packages g++ git man-db" ;;
    lint) packages="$packages clang-format clang-tidy libomp-dev libcriterion-dev flake8 mypy $node" ;;
    lint-scripts) packages="$packages $node" ;;
    format) packages="$packages clang-format" ;;
    bench) packages="$packages python3 python3-numpy python3-openpyxl chromium chromium-driver python3-selenium" ;;
    fuzz*) packages="$packages clang libclang-rt-dev libomp-dev" ;;
    check-clang) packages="$packages clang libomp-dev libcriterion-dev" ;;
    check-arm) packages="$packages gcc-aarch64-linux-gnu libc6-dev-arm64-cross qemu-user" ;;
    check-macos) packages="$packages clang libomp-dev" ;;
    esac
done

install_from_debian() {
    missing=
    for package in $packages; do
        dpkg-query -W -f '${Status}' "$package" 2>/dev/null | grep -q 'ok installed' || missing="$missing $package"
    done
    [ -n "$missing" ] || return 0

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
    $as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $missing >/dev/null
}

# The rest builds without it, so a failure here is told and passed over.
set_up_workbench() {
    packages="clang lld wasi-libc libclang-rt-dev-wasm32 $node"
    if ! (install_from_debian) || ! sh sim/workbench/fetch.sh "$tools/workbench"; then
        echo "The workbench's tools could not be had, so killtime will be built without it." >&2
    fi
}

install_from_homebrew() {
    formulas="pkgconf hdf5 libyaml libdeflate xxhash minizip expat libomp gnuplot fontconfig font-dejavu"
    for goal in "$@"; do
        case $goal in
        dist) formulas="$formulas gnu-tar" ;;
        format) formulas="$formulas clang-format" ;;
        test | test-* | lint | bench | fuzz* | check-*)
            echo "\`make $goal\` needs Linux. On a Mac, try \`make setup demo\`." >&2
            exit 1
            ;;
        esac
    done
    if ! command -v brew >/dev/null; then
        echo "Install Homebrew (https://brew.sh), then run this again. It will get: $formulas" >&2
        exit 1
    fi
    missing=
    for formula in $formulas; do
        brew list "$formula" >/dev/null 2>&1 || missing="$missing $formula"
    done
    [ -n "$missing" ] || return 0
    echo "Installing:$missing"
    # shellcheck disable=SC2086
    brew install $missing
}

# usage: install_from_conda_forge PROGRAM PACKAGE
install_from_conda_forge() {
    if command -v "$1" >/dev/null || [ -x "$tools/$1/bin/$1" ]; then return 0; fi
    if ! command -v micromamba >/dev/null; then
        echo "This needs $1, which Debian lacks. Put it on your path, or micromamba, which can fetch it." >&2
        exit 1
    fi
    echo "Installing: $2, into $tools/$1"
    mkdir -p "$tools"
    micromamba create -y -q -p "$(cd "$tools" && pwd)/$1" --override-channels -c conda-forge "$2"
}

if [ "$(uname -s)" = Darwin ]; then
    install_from_homebrew "$@"
elif command -v apt-get >/dev/null && command -v dpkg-query >/dev/null; then
    install_from_debian
    [ -z "$wants_workbench" ] || set_up_workbench
else
    echo "This is not Debian, so nothing was installed. Get your system's equivalents of these packages:" >&2
    # shellcheck disable=SC2086
    printf '  %s\n' $packages | sort -u >&2
fi

for goal in "$@"; do
    case $goal in
    test-firefox) install_from_conda_forge geckodriver geckodriver ;;
    check-macos) install_from_conda_forge zig zig=0.15 ;;
    esac
done
