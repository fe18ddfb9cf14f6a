-- Drives the language server from Neovim, in a scratch folder. From the project's root:
-- nvim --clean --headless -u runtime/cli/editors/neovim.lua -l runtime/cli/src/test/editor.lua
vim.env.PATH = vim.fn.getcwd() .. ":" .. vim.env.PATH
local folder = vim.fn.tempname()
vim.fn.mkdir(folder)
vim.fn.writefile({ "## Doubles a number.", "fn twice(x) = 2 * x" }, folder .. "/tools.mom")
vim.fn.writefile({
  'import "tools.mom"',
  "let a=analyze(quadratic(mu:1,L:100),polyak)",
  'print ["😀", twise(a.rate)]',
}, folder .. "/main.mom")
vim.cmd("filetype on")
vim.cmd.edit(folder .. "/main.mom")

local function expect(what, expected, actual)
  assert(vim.deep_equal(expected, actual), what .. " gave " .. vim.inspect(actual))
end

local function await_faults(count)
  assert(vim.wait(60000, function() return #vim.diagnostic.get(0) == count end), "diagnostics")
  return vim.diagnostic.get(0)
end

-- Asks about the place just after some text in a line. Neovim counts bytes, and converts.
local function ask(method, line, text)
  vim.o.virtualedit = "onemore"
  local _, column = vim.fn.getline(line):find(text, 1, true)
  vim.api.nvim_win_set_cursor(0, { line, column })
  local client = vim.lsp.get_clients({ bufnr = 0 })[1]
  local place = vim.lsp.util.make_position_params(0, client.offset_encoding)
  return client:request_sync("textDocument/" .. method, place, 60000, 0).result
end

local fault = await_faults(1)[1]
expect("the fault's place", "twise", vim.fn.getline(3):sub(fault.col + 1, fault.end_col))
expect("the fault", "unknown name `twise`\nhint: did you mean `twice`?", fault.message)

vim.api.nvim_buf_set_text(0, 2, fault.col, 2, fault.end_col, { "twice" })
await_faults(0)
expect("hover", "```mom\ntwice(x)\n```\n\nDoubles a number.", ask("hover", 3, "twi").contents.value)
local place = ask("definition", 3, "twi")[1]
expect("definition", "tools.mom", vim.fs.basename(place.uri))
expect("definition", { line = 1, character = 3 }, place.range.start)

vim.lsp.buf.format({ timeout_ms = 60000 })
expect("formatting", "let a = analyze(quadratic(mu: 1, L: 100), polyak)", vim.fn.getline(2))
expect("formatting", 3, vim.fn.line("$"))

vim.fn.append(3, { "fn half_written() {", "  heavy_ball(0.1, a." })
await_faults(2)
expect("completion", "stable", ask("completion", 5, " a.")[1].label)
expect("completion", "beta: ", ask("completion", 5, "0.1, ")[1].insertText)
expect("signature help", 1, ask("signatureHelp", 5, "0.1, ").activeParameter)

local client = vim.lsp.get_clients()[1]
client:stop()
assert(vim.wait(60000, function() return client.rpc.is_closing() end), "the server did not end")
print("Neovim: the language server works\n")
