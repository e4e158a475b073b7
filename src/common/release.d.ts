/** Our own version. The build writes this module from package.json. */
export declare const RELEASE: string;
