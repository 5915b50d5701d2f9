package loadcast.core.slot;

import loadcast.core.Settings;

/**
 * What all series of one machine share.
 *
 * @param wantsRows whether the side branch takes this machine
 */
record MachineContext(
        Settings settings, String name, boolean wantsRows, OpenRows rows, Quota quota, Membership membership) {
    MachineContext(Settings settings, String name) {
        this(settings, name, settings.isDeepMachine(name), new OpenRows(name), new Quota(), new Membership(settings));
    }
}
