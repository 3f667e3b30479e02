// Runs the set-up of docs/editor.md in a real Neovim, against the built command.
import { readFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { expect, test } from 'vitest';
import { builtCli, projectRoot, start } from '../support/cli.ts';
import { described, markdown, SKILL } from '../support/documents.ts';
import { folder } from '../support/folder.ts';

const SET_UP = /```lua\n([^]*?)```/.exec(readFileSync(join(projectRoot, 'docs/editor.md'), 'utf8'))[1];

const STEPS = String.raw`
local seen = {}
local function await(buffer, count)
  assert(vim.wait(60000, function() return #vim.diagnostic.get(buffer) == count end, 20), vim.inspect(vim.diagnostic.get()))
  return vim.diagnostic.get(buffer)[1]
end
local function choose(title, at)
  vim.api.nvim_win_set_cursor(0, { at.lnum + 1, at.col })
  vim.lsp.buf.code_action({ apply = true, filter = function(action) return vim.startswith(action.title, title) end })
  await(0, 0)
end

vim.cmd.edit('${SKILL}')
local skill = vim.api.nvim_get_current_buf()
vim.api.nvim_buf_set_lines(0, 1, 2, true, { 'description: Ships 😀 release #1 to users.' })
local cut = await(0, 1)
vim.api.nvim_win_set_cursor(0, { cut.lnum + 1, cut.col })
local hovers = vim.lsp.buf_request_sync(0, 'textDocument/hover', vim.lsp.util.make_position_params(0, 'utf-16'), 60000)
seen.explained = vim.startswith(hovers[1].result.contents.value, '**' .. cut.code .. '**')
choose('Fix', cut)

vim.api.nvim_buf_set_lines(0, 3, 4, true, { '😀 Read [é](steps.md).' })
local link = await(0, 1)
seen.marked = vim.api.nvim_buf_get_text(0, link.lnum, link.col, link.end_lnum, link.end_col, {})[1]
vim.cmd.edit('skills/ship/steps.md')
await(skill, 0)
vim.cmd.bwipeout()
await(skill, 1)
vim.fn.writefile({ 'Tag it.' }, 'skills/ship/steps.md')
await(skill, 0)
vim.fn.delete('skills/ship/steps.md')
vim.api.nvim_set_current_buf(skill)
choose('Silence', await(0, 1))
vim.cmd.write()

local client = vim.lsp.get_clients()[1]
client:stop()
assert(vim.wait(60000, function() return EXIT_CODE ~= nil end, 20))
seen.exitCode = EXIT_CODE
io.stdout:write(vim.json.encode(seen))
`;

test.each([
  ['line feeds', '\n'],
  ['CRLF', '\r\n'],
])('Neovim shows, explains, fixes and silences findings in a file with %s', async (_, lineEnd) => {
  const withEnds = (text) => text.replaceAll('\n', lineEnd);
  const tools = folder({
    skillgate: `#!/bin/sh\nexec "${process.execPath}" "${builtCli}" "$@" --stdio\n`,
    'init.lua': `${SET_UP}vim.lsp.config('*', { on_exit = function(code) EXIT_CODE = code end })\n`,
    'steps.lua': STEPS,
  });
  const cwd = join(
    folder({
      'my plugin/.claude-plugin/plugin.json': { name: 'demo' },
      [`my plugin/${SKILL}`]: withEnds(described('')),
    }),
    'my plugin',
  );
  const run = await start('nvim', ['--headless', '-u', join(tools, 'init.lua'), '-l', join(tools, 'steps.lua')], {
    cwd,
    env: { PATH: `${tools}${delimiter}${process.env.PATH}` },
  });
  expect(run.code, run.stderr).toBe(0);
  expect(run.report).toEqual({ explained: true, marked: 'steps.md', exitCode: 0 });
  const body = '<!-- skillgate-disable-next-line broken-link -->\n😀 Read [é](steps.md).';
  expect(readFileSync(join(cwd, SKILL), 'utf8')).toBe(
    withEnds(markdown('description: "Ships 😀 release #1 to users."', body)),
  );
});
