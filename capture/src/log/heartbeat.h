/* Keeps the time of last life in the trace's header, which shows how long a rank hung, and which rank died first. */
#pragma once

void rl_heartbeat_start(void);
void rl_heartbeat_stop(void);
