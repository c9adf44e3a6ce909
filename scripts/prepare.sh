# Sourced by the other scripts: steps that ready a clone, each redone only when its inputs change.
# shellcheck shell=bash

set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

NPM_OPTIONS=(--ignore-scripts --no-audit --no-fund)
GITEA=gitea=1.25.5
GECKODRIVER=geckodriver=0.37.1
OIDC_PROVIDER=oidc-provider@8.8.1 # Version 9 needs Node.js 22.
GITHUB_SCHEMAS=(@octokit/openapi@24.0.0 @octokit/graphql-schema@16.0.0)

prepare_app() {
    require_node
    side_by_side prepare_python prepare_web
}

prepare_python() {
    once .venv/.run-stamp install_app requirements/run.txt pyproject.toml src/ally/__init__.py
}

prepare_web() {
    once web/node_modules/.stamp install_web_packages web/package.json web/package-lock.json
    once .cache/web-stamp build_web_app web src/ally/protocol/errors.zh.json \
        src/ally/server/static
}

prepare_checks() {
    once .venv/.dev-stamp install_checks requirements/dev.txt
}

prepare_lark() {
    once .cache/lark/.stamp install_lark requirements/lark.txt
}

prepare_codex() {
    local package
    package=$(pinned_package codex)
    if ! npm ls --prefix .cache/engines "$package" &>/dev/null; then
        heading "Installing $package into .cache/engines"
        npm install --prefix .cache/engines --save-exact "${NPM_OPTIONS[@]}" "$package" >&2
    fi
}

# As `ally engine install` does it.
prepare_engine() {
    local package
    package=$(pinned_package "$1")
    if ! npm ls --prefix ".cache/engines/$1" "$package" &>/dev/null; then
        heading "Installing $package into .cache/engines/$1"
        .venv/bin/python -c 'import pathlib, sys
from ally.daemon.engines.install import Engine, Home, install_engine
install_engine(Home(pathlib.Path(".cache").absolute()), Engine(sys.argv[1]))' "$1"
    fi
}

prepare_gitea() {
    prepare_from_conda "$GITEA"
}

prepare_geckodriver() {
    prepare_from_conda "$GECKODRIVER"
}

# prepare_from_conda NAME=VERSION: the tests take the one in .cache, or else one on PATH.
prepare_from_conda() {
    local name=${1%=*} installer
    local folder=.cache/$name
    [[ ! -x $folder/bin/$name ]] || ! compgen -G "$folder/conda-meta/${1/=/-}-*" >/dev/null ||
        return 0
    if installer=$(command -v micromamba || command -v mamba || command -v conda); then
        heading "Installing $1 from conda-forge into $folder"
        rm -rf "$folder"
        "$installer" create --yes --quiet --prefix "$PWD/$folder" --override-channels \
            -c conda-forge "$1" >&2 || rm -rf "$folder"
    fi
    [[ -x $folder/bin/$name ]] || command -v "$name" >/dev/null ||
        fail "The tests need $name, which could not be installed from conda-forge." \
            "Put micromamba, mamba, conda or $name itself on PATH, or run scripts/test --quick."
}

prepare_oidc_provider() {
    if ! npm ls --prefix .cache/oidc "$OIDC_PROVIDER" &>/dev/null; then
        heading "Installing $OIDC_PROVIDER into .cache/oidc"
        npm install --prefix .cache/oidc --save-exact "${NPM_OPTIONS[@]}" "$OIDC_PROVIDER" >&2
    fi
}

# Two files out of 400 MB, which the fake GitHub is held to.
prepare_github_schemas() {
    local folder=.cache/github
    [[ ! -f $folder/.stamp || $(<$folder/.stamp) != "${GITHUB_SCHEMAS[*]}" ]] || return 0
    heading "Fetching GitHub's published schemas into $folder"
    rm -rf $folder
    mkdir -p $folder
    npm pack --loglevel error --pack-destination $folder "${GITHUB_SCHEMAS[@]}" >/dev/null
    tar -xzf $folder/octokit-openapi-*.tgz -C $folder --strip-components 2 \
        package/generated/api.github.com.json
    tar -xzf $folder/octokit-graphql-*.tgz -C $folder --strip-components 1 package/schema.graphql
    rm $folder/*.tgz
    echo "${GITHUB_SCHEMAS[*]}" >$folder/.stamp
}

# The version that Ally itself pins.
pinned_package() {
    .venv/bin/python -c 'import sys
from ally.daemon.engines.drivers import DRIVERS
print("{0.npm_package}@{0.pinned_version}".format(DRIVERS[sys.argv[1]]))' "$1"
}

# side_by_side COMMAND...: wait for them all, and fail if one did.
side_by_side() {
    local command job jobs=() status=0
    for command; do
        $command &
        jobs+=($!)
    done
    for job in "${jobs[@]}"; do
        wait "$job" || status=$?
    done
    return "$status"
}

# once STAMP STEP PATH...: run the step, unless the paths are as they were when it last succeeded.
once() {
    local stamp=$1 step=$2
    shift 2
    if [[ ! -f $stamp || $(<"$stamp") != "$(fingerprint "$@")" ]]; then
        rm -f "$stamp"
        "$step" >&2
        mkdir -p "$(dirname "$stamp")"
        fingerprint "$@" >"$stamp"
    fi
}

# The clone's own path counts too, since a virtual environment does not survive a move.
fingerprint() {
    { pwd -P; find "$@" -name node_modules -prune -o -type f -exec cksum {} + 2>&1 || true; } |
        LC_ALL=C sort | cksum
}

install_app() {
    heading "Installing Python packages into .venv"
    if ! .venv/bin/pip --version &>/dev/null; then
        local python
        python=$(find_python)
        "$python" -m venv --clear .venv ||
            fail "Python could not create .venv. On Debian or Ubuntu, install python3-venv."
    fi
    pip_install --require-hashes --requirement requirements/run.txt
    pip_install --no-deps --no-build-isolation --editable .
}

# Much of these is never imported, so it is compiled only when it is.
install_checks() {
    heading "Installing the test tools into .venv"
    pip_install --no-compile --require-hashes --requirement requirements/dev.txt
}

# Apart, because it needs an older websockets than Ally does.
install_lark() {
    heading "Installing the official Feishu SDK into .cache/lark"
    .venv/bin/python -m venv --clear --without-pip .cache/lark
    .venv/bin/pip --python .cache/lark/bin/python install --quiet --disable-pip-version-check \
        --require-hashes --requirement requirements/lark.txt
}

install_web_packages() {
    heading "Installing the web app's packages"
    npm --prefix web ci --include=dev "${NPM_OPTIONS[@]}"
}

build_web_app() {
    heading "Building the web app"
    npm --prefix web run --silent build -- --logLevel warn
}

pip_install() {
    .venv/bin/pip install --quiet --disable-pip-version-check "$@"
}

# The system's own comes first: it is an optimised build, which one from pyenv seldom is.
find_python() {
    local name
    if /usr/bin/python3 -c 'import ensurepip, tomllib' &>/dev/null; then
        echo /usr/bin/python3
        return
    fi
    for name in python3 python3.14 python3.13 python3.12 python3.11; do
        if "$name" -c 'import sys; sys.exit(sys.version_info < (3, 11))' &>/dev/null; then
            echo "$name"
            return
        fi
    done
    fail "Ally needs Python 3.11 or newer, and none is on PATH."
}

require_node() {
    local check='const [major, minor] = process.versions.node.split(".").map(Number)
        process.exit(major > 20 || (major === 20 && minor >= 19) ? 0 : 1)'
    if ! command -v npm >/dev/null || ! node -e "$check" &>/dev/null; then
        fail "Building the web app needs Node.js 20.19 or newer, with npm: https://nodejs.org"
    fi
}

heading() {
    echo "==> $*" >&2
}

fail() {
    echo "Error: $*" >&2
    exit 1
}
