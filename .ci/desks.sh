# Other systems' Pythons on Debian for x86-64. The caller sets $scratch to an empty folder, and has built $wheel.

apt_install() {
    apt-get install -y -qq --no-install-recommends "$@" >/dev/null
}

# set_up_windows [EXTRAS]: a Windows Python under Wine, and the wheels that its pip will need.
set_up_windows() {
    apt_install wine wine64
    micromamba create -q -y -p "$scratch/windows" --platform win-64 -c conda-forge python=3.11 ucrt >/dev/null
    # pip reads the markers for this system, so Windows' own dependencies are named.
    python3 -m pip download -q -d "$scratch/windows-wheels" --platform win_amd64 --python-version 3.11 \
        --only-binary=:all: "$wheel${1:-}" colorama editables hatchling
    export WINEPREFIX="$scratch/wine" WINEDEBUG=-all
    export WINEDLLOVERRIDES="ucrtbase=n,b" # Wine's own C library lacks functions that NumPy calls
    wine winecfg -v win10 2>/dev/null
}

# windows COMMAND: one line for cmd.exe, with `python` on the PATH.
windows() {
    printf '@echo off\r\n%s\r\n' "$1" >"$scratch/command.bat"
    WINEPATH="Z:$scratch/windows" XDG_CACHE_HOME="Z:$scratch/windows-cache" PIP_CONFIG_FILE=nul PIP_NO_INDEX=1 \
        PIP_FIND_LINKS="Z:$scratch/windows-wheels" wine cmd /c "$(winepath -w "$scratch/command.bat")" </dev/null 2>&1 | cat
}

# set_up_arm: "$scratch/arm-python" runs Python for 64-bit ARM under qemu, with the wheel installed.
set_up_arm() {
    apt_install qemu-user-static
    micromamba create -q -y -p "$scratch/arm" --platform linux-aarch64 -c conda-forge python=3.11 sysroot_linux-aarch64 >/dev/null
    python3 -m pip install -q --target "$scratch/arm/lib/python3.11/site-packages" --python-version 3.11 \
        --platform manylinux_2_28_aarch64 --platform manylinux2014_aarch64 --only-binary=:all: "$wheel"
    # With PYTHONEXECUTABLE the processes that it starts are emulated too.
    cat >"$scratch/arm-python" <<EOF
#!/bin/sh
export QEMU_LD_PREFIX="$scratch/arm/aarch64-conda-linux-gnu/sysroot" PYTHONEXECUTABLE="\$0" PYTHONHOME="$scratch/arm"
exec qemu-aarch64-static -cpu cortex-a76 "$scratch/arm/bin/python3.11" "\$@"
EOF
    chmod +x "$scratch/arm-python"
}
