-- Mom in Neovim 0.11 or newer. The mom command must be on the PATH.
vim.filetype.add({ extension = { mom = "mom" } })
vim.lsp.config("mom", { cmd = { "mom", "lsp" }, filetypes = { "mom" } })
vim.lsp.enable("mom")
