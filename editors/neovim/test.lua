-- Drives the server through Neovim's own client. `test` runs this in a copy of trees/, after the lines of the manual.

local function check(what, holds)
  assert(vim.wait(20000, holds, 20), what)
  io.stdout:write("ok " .. what .. "\n")
end

local function go_to(pattern)
  vim.fn.cursor(1, 1)
  assert(vim.fn.search(pattern, "e") > 0, pattern)
end

local function ask(method)
  local answers = vim.lsp.buf_request_sync(0, "textDocument/" .. method, vim.lsp.util.make_position_params(), 20000)
  return vim.inspect(select(2, next(answers)).result)
end

local function run()
  vim.cmd("edit elite_goblin.yaml")
  vim.cmd([[%s/label: attack/label: 😠/ | %s/{play: leaping_stab}/{label: 😠, play: leaping_stb}/]])
  check("an unsaved mistake shows at its place, after an emoji", function()
    local it = vim.diagnostic.get(0)[1]
    return it and vim.fn.getline(it.lnum + 1):sub(it.col + 1, it.end_col) == "leaping_stb"
  end)

  go_to("leaping_stb")
  check("moves are completed", function() return ask("completion"):find('label = "poke_dash"') end)
  vim.ui.select = function(choices, _, choose) choose(choices[1]) end
  vim.lsp.buf.code_action()
  check("the quick fix mends it", function() return #vim.diagnostic.get(0) == 0 end)
  check("a hover has the frame data", function() return ask("hover"):find("Startup 29") end)

  go_to("- counter_on_combo")
  vim.lsp.buf.definition()
  check("a definition opens the built-in trees", function() return vim.fn.expand("%:t") == "std.yaml" end)

  vim.cmd("edit knight.yaml")
  go_to("^  launcher")
  vim.lsp.buf.rename("uppercut")
  check("a rename reaches other files", function()
    return table.concat(vim.fn.getbufline("elite_goblin.yaml", 1, "$")):find("play: uppercut")
  end)

  -- Neovim holds a buffer's edits back until its next request, and one that came late would clear the test's result.
  for _, buffer in ipairs(vim.api.nvim_list_bufs()) do
    if next(vim.lsp.buf_get_clients(buffer)) then
      vim.lsp.buf_request_sync(buffer, "textDocument/documentSymbol", { textDocument = { uri = vim.uri_from_bufnr(buffer) } }, 20000)
    end
  end
  go_to("^  a roll passes")
  vim.lsp.buf.code_action()
  check("a test shows its result", function()
    local it = vim.diagnostic.get(0)[1]
    return it and it.message == "passed" and it.lnum + 1 == vim.fn.line(".")
  end)
end

local has_passed, why = pcall(run)
io.stdout:write(has_passed and "passed\n" or "FAILED " .. why .. "\n")
vim.cmd(has_passed and "qall!" or "cquit")
