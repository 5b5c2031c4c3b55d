import { Plugin } from 'obsidian';

export default class ReinsPlugin extends Plugin {}
