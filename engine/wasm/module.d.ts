// What emscripten makes of this folder's C++.

interface EngineModule {
  ccall(name: "execute_line", returns: null, types: ["string"], values: [string]): void;
  ccall(name: "answer_request", returns: "string", types: string[], values: [string, string]): string;
  FS: { writeFile(path: string, bytes: Uint8Array): void };
}

export default function createModule(settings: {
  instantiateWasm(imports: WebAssembly.Imports, done: (instance: WebAssembly.Instance) => void): void;
  print(line: string): void;
  downloadNetwork(name: string): boolean;
  hasArrived(command: string): boolean;
}): Promise<EngineModule>;
