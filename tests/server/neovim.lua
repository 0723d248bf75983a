-- Drives `spacklint server` from a real Neovim (0.11 or later), in a clone of spack-packages.
local root = vim.fn.getcwd() .. "/repos/spack_repo/builtin/packages/"

vim.lsp.config("spacklint", {
  cmd = { vim.env.SPACKLINT, "server" },
  filetypes = { "python", "yaml" },
  root_markers = { ".git" },
})
vim.lsp.enable("spacklint")

local function await(what, holds)
  assert(vim.wait(60000, holds, 10), "no " .. what)
  io.write("ok: ", what, "\n")
end

local function open(path)
  vim.cmd.edit(path)
  assert(vim.wait(10000, function() return #vim.lsp.get_clients({ bufnr = 0 }) == 1 end))
end

--- Puts the cursor on the pattern, or on its `\zs`.
local function go(pattern)
  vim.fn.cursor(1, 1)
  assert(vim.fn.search(pattern) > 0, pattern)
end

local function has(rule, buffer)
  return vim.iter(vim.diagnostic.get(buffer)):any(function(each) return each.code == rule end)
end

local function ask(method, more)
  local params = vim.tbl_extend("force", vim.lsp.util.make_position_params(0, "utf-16"), more or {})
  local _, answer = next(assert(vim.lsp.buf_request_sync(0, "textDocument/" .. method, params, 60000)))
  return assert(answer.result, vim.inspect(answer))
end

local function expect(what, text, pattern)
  assert(text:find(pattern), what .. ": " .. text)
  io.write("ok: ", what, "\n")
end

local function act(title)
  vim.lsp.buf.code_action({ apply = true, filter = function(each) return each.title:find(title) end })
end

local function jump(what, from, pattern)
  local home = vim.api.nvim_buf_get_name(0)
  go(from)
  vim.lsp.util.show_document(ask("definition")[1], "utf-16")
  expect(what, vim.api.nvim_buf_get_name(0) .. vim.api.nvim_get_current_line(), pattern)
  open(home)
end

open(root .. "libpng/package.py")
go('^    depends_on("zlib-api')
local line = vim.fn.line(".")
local typo = '    depends_on("zlib-ng+compta")'
vim.fn.append(line, typo)
await("finding as it is typed", function() return has("unknown-variant", 0) end)
vim.fn.append(line, '    depends_on("zlib-ng@2.2: +')
await("finding beside a syntax error", function() return has("syntax-error", 0) and has("unknown-variant", 0) end)
vim.wo.virtualedit = "onemore"
vim.fn.cursor(line + 1, 99)
expect("completion", vim.inspect(ask("completion")), '"new_strategies"')
for typed, offered in pairs({
  ['depends_on("zlib-'] = '"zlib%-api"',
  ['depends_on("zlib@'] = '"1%.3%.1"',
  ['depends_on("hdf5 api='] = '"v110"',
  ['depends_on("zlib", when="~'] = '"ipo"',
  ['conflicts("^mpi='] = '"openmpi"',
}) do
  vim.fn.setline(line + 1, "    " .. typed)
  vim.fn.cursor(line + 1, 99)
  expect("completion of " .. typed, vim.inspect(ask("completion")), offered)
end
vim.fn.setline(line + 1, '    depends_on("zlib-ng@2.2: +shared")')
await("syntax error gone", function() return not has("syntax-error", 0) end)

for _, title in ipairs({ "^Fix unknown", "^Fix all", "^Suppress" }) do
  vim.fn.setline(line + 2, typo)
  await("finding", function() return has("unknown-variant", 0) end)
  go("compta")
  expect("rule's explanation", ask("hover").contents.value, "silently false")
  act(title)
  await(title, function() return not has("unknown-variant", 0) end)
end

go([[zlib-n\zsg@]])
expect("package's hover", ask("hover").contents.value, "Versions: 2")
go([[@2\zs.2:]])
expect("range's hover", ask("hover").contents.value, "matches 2")
go([[+sh\zsared")]])
expect("variant's hover", ask("hover").contents.value, "Default: True")
expect("variant's references", vim.inspect(ask("references")), "zlib_ng/package.py")
jump("package's definition", [[zlib-n\zsg@]], "class ZlibNg")
jump("variant's definition", [[2: +sh\zsared]], 'zlib_ng.*variant%("shared')
jump("version's definition", [[@2\zs.2:]], 'zlib_ng.*"2%.')
jump("base class's definition", [[(CMake\zsPackage]], "class CMakePackage")
go([[zlib-n\zsg@]])
expect("package's references", vim.inspect(ask("references")), "libpng/package.py")
vim.cmd("edit!")

open(root .. "ucx/package.py")
jump("patch's definition", [[patch("\zscommit-2523555]], "ucx/commit%-2523555.patch")

open(root .. "libpng/package.py")
go('^    depends_on("zlib-api')
vim.fn.append(".", '    depends_on("zlib-ng+compat")')
vim.cmd("silent write")
local dependent = vim.api.nvim_get_current_buf()
open(root .. "zlib_ng/package.py")
go([[variant("\zscompat]])
vim.lsp.util.apply_workspace_edit(ask("rename", { newName = "classic" }), "utf-16")
expect("rename", table.concat(vim.api.nvim_buf_get_lines(dependent, 0, -1, true)), "zlib%-ng%+classic")
vim.cmd("silent write")
vim.api.nvim_buf_call(dependent, function() vim.cmd("edit!") end)
await("dependent's finding on save", function() return has("unknown-variant", dependent) end)
vim.system({ "git", "checkout", "--", root .. "zlib_ng" }):wait()
await("change on disk", function() return not has("unknown-variant", dependent) end)

open(root .. "libpng/package.py")
go('^    depends_on("zlib-api')
vim.fn.append(".", '    depends_on("libgd")')
vim.cmd("silent write")
await("graph's finding on save", function() return has("unavoidable-cycle") end)

vim.fn.writefile({ "spack:", "  specs:", "  - zlib +shraed" }, "spack.yaml")
open("spack.yaml")
await("finding in YAML", function() return has("unknown-config-variant", 0) end)
go("shraed")
expect("completion in YAML", vim.inspect(ask("completion")), '"shared"')
jump("definition from YAML", "zlib", "class Zlib")
