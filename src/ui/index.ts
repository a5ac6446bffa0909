import './theme.css';
import './controls.css';
import './display.css';
import './layers.css';

export { Button, type Icon, IconButton } from './Button.tsx';
export { Checkbox, type Option, Segmented, Select } from './choices.tsx';
export { Dialog, Popover } from './Dialog.tsx';
export { Badge, Callout, EmptyState, Progress, Swatch, Table, type Tone } from './display.tsx';
export { Guard } from './Guard.tsx';
export { formatKeys, OWN_KEYS, TEXT_FIELDS, takesKeys } from './keys.ts';
export { ContextMenu, Menu, MenuItem, MenuLabel, MenuSeparator, SubMenu } from './Menu.tsx';
export { SCENE_ICONS } from './sceneIcons.ts';
export { Tabs } from './Tabs.tsx';
export { Tooltip, TooltipProvider } from './Tooltip.tsx';
