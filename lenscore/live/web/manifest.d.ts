// manifest.py writes this module.

export const manifest: Manifest;
export const styles: string;
