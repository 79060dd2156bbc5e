// Runs one part of a suite in a process of its own, and writes its rows to a file.
const [part, args, rowsFile] = Deno.args;
const [file, name] = part.split("#");
const { [name]: bench } = await import(`../${file}.ts`);
await Deno.writeTextFile(rowsFile, JSON.stringify(await bench(...JSON.parse(args))));
Deno.exit();
