"""The Debug Adapter Protocol, which VS Code, Neovim and other editors speak."""

from amiga.adapters.dap.adapter import Adapter

__all__ = ["Adapter"]
