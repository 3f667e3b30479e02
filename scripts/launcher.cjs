#!/usr/bin/env node
// Becomes dist/skillgate.cjs.
try {
  require('./load-part.cjs').load('./bin.cjs');
} catch (error) {
  // Node's own exit code for a crash is 1, which would read as a verdict.
  console.error(`skillgate could not start; install or build it again\n${error.stack}`);
  process.exitCode = 2;
}
