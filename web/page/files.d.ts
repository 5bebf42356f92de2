// The bundler turns these files into strings.

declare module "*.dlx" {
  const text: string;
  export default text;
}
