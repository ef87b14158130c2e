/* Renews what the head of the record says of the present: that the rank is there, its clock, the
 * peers of its calls, and its rates. One thread at a time. */
#ifndef PVARIUM_RUNTIME_RECORDER_HEARTBEAT_H
#define PVARIUM_RUNTIME_RECORDER_HEARTBEAT_H

void heartbeat_renew(void);

#endif
